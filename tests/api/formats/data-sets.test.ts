import { createHash } from 'node:crypto';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { describeRecording, fileFromBytes } from '../../../wasm/api/node.ts';
import { brainVision, edf, ramp, table } from './make-files.ts';
import { list, open, session } from './open-files.ts';

const recording = edf(['C3', 'C4', 'Fz', 'E9'].map((label) => ({ label, values: ramp(8) })));
const near = (position) => position.map((value) => expect.closeTo(value, 3));

test.each([
  ['no recording', 'nothing'],
  ['cut short', recording.subarray(0, 700)],
])('litter is skipped, and one file among a hundred that is %s is named', async (_, bad) => {
  const good = Object.fromEntries(
    ramp(99, 1)
      .reverse()
      .map((subject) => [`d/p${subject}.edf`, recording]),
  );
  const litter = {
    'd/.DS_Store': 'x',
    'd/._s01.dat': 'x',
    'd/README.txt': 'Recorded in 2020, by us.\n',
    'd/participants.tsv': 'participant_id\tage\n1\t30\n2\t31\n',
  };
  const { sources, problems } = await list({ ...good, ...litter, 'd/p100.edf': bad });
  expect(sources.map(({ identity }) => Number(identity.subject))).toEqual(ramp(99, 1));
  expect(problems).toMatchObject([{ code: 'bad_file', file: 'd/p100.edf' }]);
});

test('a second copy of a run is left out', async () => {
  const { sources, problems } = await list({ 'a/S001R03.edf': recording, 'b/S001R03.edf': recording });
  expect([sources.length, problems[0].message]).toEqual([1, 'b/S001R03.edf is a copy of a/S001R03.edf.']);
});

describe('BIDS', () => {
  const stem = 'ds/sub-01/ses-a/eeg/sub-01_ses-a_task-go_run-2';
  const bids = (sideFiles) => open({ [`${stem}_eeg.edf`]: recording, ...sideFiles });

  test('channels are matched by name, never by position', async () => {
    const channels = table(
      [
        ['name', 'type', 'status'],
        ['E9', 'VEOG', 'good'],
        ['C4', 'EEG', 'bad'],
        ['c3', 'n/a', 'n/a'],
      ],
      '\t',
    );
    const info = await bids({ [`${stem}_channels.tsv`]: channels });
    expect(info.identity).toEqual({ subject: '1', session: 'a', task: 'go', run: '2' });
    expect(info.channels.map(({ type, bad }) => `${type} ${bad}`)).toEqual([
      'eeg false',
      'eeg true',
      'eeg false',
      'eog false',
    ]);
  });

  test('events are read by column name, and inherited from the data set', async () => {
    const events = table(
      [
        ['value', 'duration', 'trial_type', 'onset'],
        [7, 'n/a', 'n/a', -0.5],
        [8, 0.25, 'go', 1],
        [9, 0, 'x', 'n/a'],
      ],
      '\t',
    );
    const info = await bids({ 'ds/task-go_events.tsv': events, 'ds/task-other_events.tsv': 'onset\n1\n' });
    expect(info.events).toEqual([
      { onset: -0.5, duration: 0, label: '7' },
      { onset: 1, duration: 0.25, label: 'go' },
    ]);
  });

  test("positions follow the coordinate system's axes", async () => {
    const { channels } = await bids({
      'ds/sub-01/ses-a/eeg/sub-01_ses-a_space-CTF_electrodes.tsv': 'name\tx\ty\tz\nE9\t60\t0\t80\nC3\tn/a\tn/a\tn/a\n',
      'ds/sub-01/ses-a/eeg/sub-01_ses-a_space-CTF_coordsystem.json': '{"EEGCoordinateSystem": "CTF"}',
    });
    expect(channels[3].position).toEqual(near([0, 0.6, 0.8]));
  });

  test('derivatives are not taken for more recordings', async () => {
    const { sources, problems } = await list({
      'ds/stimuli/tones.csv': '440,1\n880,2\n',
      'ds/dataset_description.json': '{}',
      [`${stem}_eeg.edf`]: recording,
      'ds/derivatives/sub-01_clean.edf': recording,
    });
    expect([sources.length, problems]).toEqual([1, []]);
  });
});

describe('side files', () => {
  test.each([
    ['onset,duration,label\n0.5,0,left\n1.5,0,"a, b"\n'],
    ['\uFEFFMy events;;\r\n\r\nLabel;ONSET;\r\nleft;0,5;\r\n;;\r\na, b;1,5;\r\n'],
    ['Time (ms)\tType\n500\tleft\n1500\ta, b'],
    ['Start,Ereignis\nms,-\n500,left\n1500,"a,\u00A0b"\n'],
    ['# MNE-Annotations\n# onset, duration, description\n0.5,0,left\n# second block\n1.5,0,"a, b"\n'],
    ['onset,description\n1970-01-01 00:00:00.500,left\n1970-01-01 00:00:01.500,"a, b"\n'],
    ['ID;Onset Time;Stimulus\n1;0,5;left\n2;1,5;a, b\n'],
    ['sample|event\n2|left\n6|a, b\n'],
  ])('events from %j', async (content) => {
    expect((await open({ 'a.edf': recording, 'a_events.csv': content })).marks).toEqual([
      [0.5, 'left'],
      [1.5, 'a, b'],
    ]);
  });

  test.each([
    ['onset,label\n500,left\n1500,right\n', '2 of its 2 events after the end of a.edf'],
    ['onset,label\n0,5,left\n', 'save it with semicolons'],
    ['onset (ms),label\n500,left\n"1,500",right\n', 'may be thousands or a decimal'],
    [Buffer.from('onset;label\n0,5;geöffnet\n', 'latin1'), 'is not UTF-8 text'],
    ['when,label\n1,left\n', 'no column headed "onset"'],
  ])('events in %j are refused', async (content, cause) => {
    await expect(open({ 'a.edf': recording, 'e.csv': content }, { events: 'e.csv' })).rejects.toThrow(cause);
  });

  test('an end gives the duration', async () => {
    const { events } = await open({ 'a.edf': recording, 'a_events.csv': 'start,end,label\n0.5,1.25,go\n' });
    expect(events).toEqual([{ onset: 0.5, duration: 0.75, label: 'go' }]);
  });

  test.each([
    ['cap.locs', '1\t-90\t0.25\tC3\n2 90 0.25 C4..\n3  0 0.25 Fz\n'],
    ['cap.sfp', 'FidNz 0 9 0\r\nC3 -6,5 0 6,5\r\nC4 6,5 0 6,5\r\nFz 0 6,5 6,5\r\n'],
    ['cap.tsv', 'name\tx\ty\tz\n\tcm\tcm\tcm\nC3\t0\t1\t1\nC4\t0\t-1\t1\nFz\t1\t0\t1\n'],
  ])('positions from %s', async (positions, content) => {
    const { channels } = await open({ 'a.edf': recording, [positions]: content }, { positions });
    const half = Math.SQRT1_2;
    expect(channels.slice(1, 3).map(({ position }) => position)).toEqual([
      near([half, 0, half]),
      near([0, half, half]),
    ]);
  });
});

describe('zip files', () => {
  const inner = Object.fromEntries(
    Object.entries(brainVision()).map(([path, content]) => [`x/${path}`, Buffer.from(content)]),
  );

  test.each([0, 6])('at level %d read as the folder does, also within another', async (level) => {
    const { sources, problems } = await list({
      'all.zip': zipSync(
        { 'one.zip': zipSync({ ...inner, '__MACOSX/x/._a.vhdr': Buffer.from('x') }, { level }) },
        { level },
      ),
    });
    expect([sources.map(({ path }) => path), problems]).toEqual([['all/one/x/a.vhdr'], []]);
    expect(describeRecording(session, sources[0].path, { stats: true }).channels[1].mean).toBe(52.25);
  });

  test("a name in DOS's code page, as Windows writes it, keeps its accents", async () => {
    const packed = Buffer.from(zipSync({ 'MXller.edf': recording }, { level: 0 })).toString('latin1');
    const { sources } = await list({ 'a.zip': Buffer.from(packed.replaceAll('MXller', 'M\x81ller'), 'latin1') });
    expect(sources[0].path).toBe('a/Müller.edf');
  });

  test('a file within one has its own hash', async () => {
    const packed = zipSync({ 'a.edf': recording });
    await session.add([{ ...fileFromBytes('b.zip', packed), sha256: () => Promise.resolve('of the zip file') }]);
    expect((await session.input('b/a.edf')).sha256).toBe(createHash('sha256').update(recording).digest('hex'));
  });

  const zip = Buffer.from(zipSync({ 'a.edf': recording }));
  const changed = (offset, value) => {
    const copy = Buffer.from(zip);
    copy.writeUInt32LE(value, zip.indexOf('PK\x01\x02') + offset);
    return copy;
  };

  test.each([
    [zip.subarray(0, 100), 'is no zip file, or is cut short'],
    [changed(16, 1234), 'damaged'],
    [changed(24, 4e9), "Sulcus's limit"],
    [changed(8, 1), 'password'],
    [ramp(3).reduce((content) => zipSync({ 'b.zip': content }), zip), "Sulcus's limit"],
  ])('one that can not be read is named, and the other files load: %#', async (content, cause) => {
    const { sources, problems } = await list({ 'bad.zip': content, 'good.edf': recording });
    expect(sources).toHaveLength(1);
    expect(problems).toMatchObject([{ file: expect.stringMatching(/^bad/), message: expect.stringContaining(cause) }]);
  });

  test('whichever byte is damaged, the samples are right or the file is refused', async () => {
    for (const at of ramp(zip.length)) {
      const { sources } = await list({ 'a.zip': zip.map((byte, index) => (index === at ? byte ^ 0x55 : byte)) });
      for (const { path } of sources)
        expect(describeRecording(session, path, { stats: true }).channels[3].mean).toBe(3.5);
    }
  });
});
