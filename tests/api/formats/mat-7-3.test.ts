import * as h5 from 'h5wasm';
import { expect, test } from 'vitest';
import { ramp } from './make-files.ts';
import { open } from './open-files.ts';

const USER_BLOCK_BYTES = 512;

/** As MATLAB lays out a struct: dimensions reversed, and a struct array as references. */
async function mat73() {
  const { FS } = await h5.ready;
  const file = new h5.File('made.mat', 'w');
  const [eeg, targets] = ['EEG', '#refs#'].map((name) => file.create_group(name));
  const add = (group, name, data, shape, matlabClass) => {
    const dataset = group.create_dataset({ name, data, shape });
    dataset.create_attribute('MATLAB_class', matlabClass);
    return dataset;
  };
  for (const [name, value] of Object.entries({ srate: 100, nbchan: 2, pnts: 10, trials: 1 }))
    add(eeg, name, Float64Array.of(value), [1, 1], 'double');
  add(eeg, 'data', Float32Array.from(ramp(20)), [10, 2], 'single');
  const labels = ['C3', 'C4'].map((label) =>
    add(targets, label, Uint16Array.from(Buffer.from(label)), [2, 1], 'char').create_reference(),
  );
  eeg.create_group('chanlocs').create_dataset({ name: 'labels', data: labels, shape: [2, 1] });
  file.close();
  const header = Buffer.from(`${'MATLAB 7.3 MAT-file'.padEnd(124)}\0\x02IM`.padEnd(USER_BLOCK_BYTES, '\0'), 'latin1');
  return Buffer.concat([header, FS.readFile('made.mat')]);
}

test('a MAT 7.3 file with a damaged byte opens or is refused, and the next file still opens', async () => {
  const whole = await mat73();
  const outcomes = new Set();
  for (let at = USER_BLOCK_BYTES; at < whole.length; at += 7) {
    const damaged = whole.map((byte, index) => (index === at ? byte ^ 0x55 : byte));
    outcomes.add(
      await open({ 'a.set': damaged }).then(
        () => 'opened',
        ({ code }) => code,
      ),
    );
  }
  expect([...outcomes].filter((outcome) => outcome !== 'limit').sort()).toEqual(['bad_file', 'opened']);
  expect((await open({ 'a.set': whole })).channels).toMatchObject([{ name: 'C3', samples: 10 }, { name: 'C4' }]);
});
