import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { exportParts } from '../../../wasm/api/node.ts';
import { scratchFolder, sulcus } from '../../support/cli.ts';
import { hasPeers, python } from '../../support/python.ts';
import { brainVision, edf, ramp, table, tal } from './make-files.ts';
import { open, session } from './open-files.ts';

const wave = { physical: [-500, 700], values: ramp(300).map((index) => Math.round(30000 * Math.sin(index))) };
const lists = [tal('+0') + tal('+0.5\x150.25', '=1+1'), tal('+1') + tal('+1.25', 'öffne "es", <b>'), tal('+2')];
const original = {
  'a.edf': edf([wave, { ...wave, label: '@x' }, { lists }], {
    records: 3,
    patient: 'P1 F 02-MAY-1951 Jane_Doe',
    date: '03.04.21',
  }),
};
const exported = (options, path = 'a.edf') => Buffer.concat([...exportParts(session, path, options)]);
const largestGap = (a, b) => Math.max(Math.abs(a.length - b.length), ...a.map((value, at) => Math.abs(value - b[at])));
const steps = { edf: 1200 / 2 ** 16, bdf: 1200 / 2 ** 24, csv: 1e-4 };

function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name = '') => join(folder, name);
}

test.each(Object.entries(steps))('%s reads back within a step, with its names and events', async (format, step) => {
  const before = await open(original);
  const values = before.values('C3');
  const after = await open({ [`b.${format}`]: exported({ format }) });
  expect(after).toMatchObject({ names: before.names, rates: before.rates, marks: before.marks, spans: before.spans });
  expect(after.events.map(({ duration }) => duration)).toEqual([0.25, 0]);
  expect(largestGap(after.values('C3'), values)).toBeLessThan(step);
});

test.skipIf(!hasPeers).each(['edf', 'bdf'])('MNE and edfio read %s back', async (format) => {
  const { values, marks } = await open(original);
  const path = folderWith({ [`b.${format}`]: exported({ format }) })(`b.${format}`);
  for (const found of Object.values(python('read_edf.py', path))) {
    expect(found).toMatchObject({ rate: 100, events: marks });
    expect(largestGap(found.values, values('C3'))).toBeLessThan(steps[format]);
  }
});

test('gaps, joins and mixed rates survive', async () => {
  const gapped = edf(
    [wave, { label: 'C4', values: ramp(6) }, { lists: [tal('+0'), tal('+5') + tal('+5.5', 'go'), tal('+6')] }],
    { records: 3, kind: 'EDF+D' },
  );
  for (const files of [{ 'a.edf': gapped }, brainVision({ markers: ['New Segment,,5', 'Stimulus,go,7'] })]) {
    const { spans, marks, rates, path } = await open(files);
    expect(await open({ 'b.edf': exported({ format: 'edf' }, path) })).toMatchObject({ spans, marks, rates });
  }
});

test('CSV keeps segments, the events of one sample, and that a recording is simulated', async () => {
  const notes = [tal('+0'), tal('+5') + tal('+5.5\x152', 'a|b') + tal('+5.5', 'go'), tal('+6')];
  const { events } = await open({
    'a.edf': edf([wave, { lists: notes }], { records: 3, kind: 'EDF+D', recording: 'simulated' }),
  });
  expect(await open({ 'b.csv': exported({ format: 'csv' }) })).toMatchObject({
    spans: [
      [0, 1],
      [1, 2],
    ],
    events: events.map((event) => ({ ...event, onset: 1.5 })),
    names: ['C3'],
    simulated: true,
    warnings: [],
  });
});

test('the patient and the date are left out unless asked for', async () => {
  await open(original);
  expect(exported({ format: 'edf' }).toString('latin1')).not.toMatch(/Jane|1951|03\.04\.21/);
  expect(exported({ format: 'bdf', keepPatient: true }).toString('latin1')).toMatch(/Jane_Doe.*03\.04\.21/);
});

test("a unit is spelled in EDF's ASCII", async () => {
  await open({ 'a.edf': edf([{ values: ramp(4), unit: 'µV/cm²' }]) });
  expect(exported({ format: 'edf' }).toString('latin1')).toContain('uV/cm2');
});

test('what looks like a formula stays text in CSV', async () => {
  await open(original);
  expect(exported({ format: 'csv' }).toString()).toMatch(/"'@x \(uV\)".*"'=1\+1"/s);
});

test('steps are done first, and epochs become segments', async () => {
  await open(original);
  const cutting = [
    { type: 'channels', names: ['C3'] },
    { type: 'epochs', classes: [{ name: 'sum', events: ['=1+1'] }], window: [-0.1, 0.39] },
  ];
  expect(await open({ 'b.edf': exported({ format: 'edf', steps: cutting }) })).toMatchObject({
    names: ['C3'],
    spans: [[0, 0.5]],
    marks: [[0.1, 'sum']],
  });
});

describe('the command line', () => {
  test('info finds the companions of a named file, and export writes it', async () => {
    const at = folderWith({ ...brainVision({ stem: 'old' }), 'other.edf': 'bad' });
    expect(await sulcus('export', at('a.vhdr'), at('b.csv'))).toMatchObject({ status: 0 });
    for (const name of ['a.vhdr', 'a.eeg', 'b.csv']) {
      const { stdout } = await sulcus('info', at(name), '--stats', '--json');
      expect(JSON.parse(stdout).channels[1]).toMatchObject({
        name: 'C4',
        type: 'eeg',
        unit: 'µV',
        sampleRate: 100,
        samples: 10,
        mean: 52.25,
      });
    }
    expect(await sulcus('info', at())).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('a.vhdr'),
      stderr: expect.stringContaining('other.edf is not an EDF'),
    });
  });

  test('a file or a folder within a BIDS data set inherits side files from above', async () => {
    const at = folderWith({
      'task-go_events.tsv': 'onset\ttrial_type\n1\tgo\n',
      'sub-1/sub-1_channels.tsv': 'name\tstatus\nC3\tbad\n',
      'sub-1/eeg/sub-1_task-go_eeg.edf': original['a.edf'],
    });
    for (const name of ['sub-1/eeg/sub-1_task-go_eeg.edf', 'sub-1']) {
      const { events, channels } = JSON.parse((await sulcus('info', at(name), '--json')).stdout);
      expect([events, channels[0].bad]).toEqual([[{ onset: 1, duration: 0, label: 'go' }], true]);
    }
  });

  test("a zip file's recording is exported over an earlier export", async () => {
    const at = folderWith({ 'a.zip': zipSync(original), 'b.edf': 'earlier' });
    expect(await sulcus('export', at('a.zip'), at('b.edf'))).toMatchObject({ status: 0 });
    expect((await open({ 'b.edf': readFileSync(at('b.edf')) })).names).toEqual(['C3', '@x']);
  });

  test('a recipe that is not UTF-8 is refused', async () => {
    const at = folderWith({ ...original, 'r.json': Buffer.from('{"title": "Augen geöffnet"}', 'latin1') });
    expect((await sulcus('export', at('a.edf'), at('b.edf'), '--recipe', at('r.json'))).stderr).toContain('not UTF-8');
  });

  test('a question names its option', async () => {
    const at = folderWith({ 'a.csv': table(['C3,C4', '1,2', '3,5']) });
    expect(await sulcus('info', at('a.csv'))).toMatchObject({ status: 2, stderr: expect.stringContaining('--rate') });
    expect(await sulcus('info', at('a.csv'), '--rate', '250', '--unit', 'uV')).toMatchObject({ status: 0 });
  });

  test('an export never replaces its input, and leaves nothing if it fails', async () => {
    const at = folderWith({ ...original, 'mixed.edf': edf([wave, { values: ramp(4) }]) });
    linkSync(at('a.edf'), at('link.edf'));
    expect(await sulcus('export', at('a.edf'), at('link.edf'))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('never replaces'),
    });
    expect(readFileSync(at('a.edf'))).toEqual(original['a.edf']);
    expect(await sulcus('export', at('mixed.edf'), at('b.csv'))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('several rates'),
    });
    expect([existsSync(at('b.csv')), readdirSync(at()).length]).toEqual([false, 3]);
  });
});
