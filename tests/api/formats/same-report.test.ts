import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { describeRecording, filesAt, readSignals } from '../../../wasm/api/node.ts';
import { hasRealData, physioNetRun, realData } from '../../support/data.ts';
import { eeglab, mat, ramp } from './make-files.ts';
import { list, session } from './open-files.ts';

const RUNS = [3, 4];
const recipe = { extends: 'motor-imagery/original', data: { subjects: [15], runs: RUNS }, only: ['six'] };

/** The run as an EEGLAB file, with its channels in reverse order and in another letter case. */
function asSet(run) {
  const name = `S015R0${run}.edf`;
  const channels = describeRecording(session, name)
    .channels.map((channel) => channel.name)
    .reverse();
  const { data, shape } = readSignals(session, name, { channels }).samples;
  const [nbchan, pnts] = shape;
  const values = Float32Array.from(ramp(data.length), (at) => data[(at % nbchan) * pnts + Math.floor(at / nbchan)]);
  const chanlocs = channels.map((label) => ({ labels: label.toLowerCase() }));
  return mat({ ...eeglab(), srate: 160, nbchan, pnts, data: { shape, values }, chanlocs });
}

describe.skipIf(!hasRealData)("OpenNeuro's copy of the motor imagery set", () => {
  test('gives the scores of the EDF files', async () => {
    await session.add(filesAt(...RUNS.map((run) => physioNetRun(15, run))));
    const { metrics } = await session.run(recipe);
    const stem = (run) => `ds004362/sub-015/eeg/sub-015_task-motion_run-${run}`;
    const sideFiles = filesAt(realData('formats', 'ds004362')).map(({ path, location }) => [
      path,
      readFileSync(location),
    ]);
    await list(Object.fromEntries([...sideFiles, ...RUNS.map((run) => [`${stem(run)}_eeg.set`, asSet(run)])]));
    const copy = await session.run(recipe);
    expect(copy.inputs.map(({ path }) => path)).toContain(`${stem(4)}_events.tsv`);
    expect(Object.keys(metrics).length).toBeGreaterThan(10);
    expect(copy.metrics).toEqual(metrics);
  });
});
