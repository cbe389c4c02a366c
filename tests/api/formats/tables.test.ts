import { describe, expect, test } from 'vitest';
import { previewTable } from '../../../wasm/api/node.ts';
import { ramp, table } from './make-files.ts';
import { list, open, session } from './open-files.ts';

const rows = ramp(50).map((index) => [(index / 250).toFixed(3), 1.5 - index, 1000.25 + index]);
const plain = [['time', 'C3 (uV)', 'C4 (uV)'], ...rows];
const withCommas = (text) => text.replaceAll('.', ',');

describe('a table as people save it', () => {
  test.each([
    ['commas', table(plain)],
    ['tabs', table(plain, '\t')],
    ['spaces after commas', table(plain, ', ')],
    ['semicolons and decimal commas', withCommas(table(plain, ';'))],
    ['spaces and decimal commas', withCommas(table([['time', 'C3_uV', 'C4_uV'], ...rows], '  '))],
    [
      'quoted decimal commas',
      withCommas(
        table(
          plain.map((row) => row.map((cell) => `"${cell}"`)),
          ';',
        ),
      ).replaceAll(';', ','),
    ],
    ['a byte-order mark and CR LF', `\uFEFF${table(plain).replaceAll('\n', '\r\n')}`],
    ['CR, and none at the end', table(plain).replaceAll('\n', '\r').trim()],
    ['UTF-16', Buffer.from(`\uFEFF${table(plain, '\t')}`, 'utf16le')],
    ['Windows-1252', Buffer.from(table(plain).replaceAll('uV', 'µV'), 'latin1')],
    [
      'titles and empty rows',
      table(['Pilot 2024,,', '', 'Age,31', ',,', plain[0], ...rows.slice(0, 9), ',,', ...rows.slice(9), '']),
    ],
    ['dashes for units', table(plain.toSpliced(1, 0, ['-', '-', '-']))],
    ['a capital mu', table(plain).replaceAll('uV', 'µV').toUpperCase()],
    ['full-width brackets', table(plain).replaceAll(' (', '（').replaceAll(')', '）')],
    ['a column for the subject', table(plain.map((row, at) => [...row, at > 0 ? 7 : 'subject']))],
    ['upper case', table(plain).toUpperCase()],
    ['a row of units', table([['Time', 'C3', 'C4'], ['s', 'uV', 'uV'], ...rows])],
    ['an index from pandas', table(plain.map((row, at) => [at > 0 ? at - 1 : '', ...row]))],
    [
      'milliseconds and millivolts',
      table([['time_ms', 'C3 [mV]', 'C4 [mV]'], ...rows.map(([time, a, b]) => [time * 1000, a / 1000, b / 1000])]),
    ],
    [
      'a rate and a unit in its title',
      table(['Sampling rate: 250 Hz', 'Unit: uV', 'C3,C4', ...rows.map((row) => row.slice(1))]),
    ],
  ])('with %s', async (_, content) => {
    const { names, rates, values, spans, warnings } = await open({ 'a.csv': content });
    expect([names, rates, spans, warnings]).toEqual([['C3', 'C4'], [250, 250], [[0, 0.2]], []]);
    expect([values('C3'), values('C4')]).toEqual([1, 2].map((column) => rows.map((row) => row[column])));
  });

  test.each([
    [table([...plain, '0.2,oops,3', ...rows]), 'in line 52, "oops" under "C3"'],
    [table([...plain, ['0.2', '1,234', 3]], ';'), 'decimal mark differs'],
    [table(['C3;C4', '1;2', '3;4', '5;1.001'], ';'), 'may be thousands or a decimal'],
    [table([plain[0], ...rows.map(([time, a]) => [time, a, '"1,000.25"'])]), '"1,000.25" under "C4"'],
    [table([...plain, 'Total,1,2']), '"Total" under "time"'],
    [table(['C3,C4', 'about 1,2', ...rows.map((row) => row.slice(1))]), 'in line 2, "about 1" under "C3"'],
    [table(['C3,C4', '#DIV/0!,2', ...rows.map((row) => row.slice(1))]), 'in line 2, "#DIV/0!" under "C3"'],
    [table(['C3;C4', '1,200;1,500', '999;1,600', '1,300;1,700']), 'may be thousands or a decimal'],
    [table([plain[0], ...rows.toReversed()]), 'its latest row first'],
    [table(['Time', 'C3', 'C4'].map((name) => [name, ...ramp(20)])), 'a row for each channel'],
    [table([ramp(100, 0.5), ramp(100, 7)]), 'more columns than rows'],
    [Buffer.from(table(plain), 'utf16le'), 'is not UTF-8 text'],
    [table([ramp(20000).map((index) => `E${index}`), ramp(20000), ramp(20000)]), 'more than 4096 channels'],
    [table([plain[0]]), 'no rows of numbers'],
    [withCommas(table(plain)), 'save it with semicolons'],
    [
      table([
        ['C3', ...ramp(20)],
        ['C4', ...ramp(20)],
      ]),
      'a row for each channel',
    ],
  ])('what is ambiguous is refused with its cause: %#', async (content, cause) => {
    await expect(open({ 'a.csv': content }, { rate: 250, unit: 'uV' })).rejects.toThrow(cause);
  });

  test('a row with a missing value is left out, and parts segments', async () => {
    const { spans, warnings } = await open({ 'a.csv': table(plain.with(11, ['0.040', 'NaN', 1])) });
    expect([spans, warnings]).toEqual([
      [
        [0, 0.04],
        [0.04, 0.156],
      ],
      [expect.stringContaining('1 row')],
    ]);
  });
});

test('headings are found above rows that lack their values', async () => {
  const { names, values } = await open({ 'a.csv': table(plain.toSpliced(1, 0, ['-0.004', 'NaN', 'inf'])) });
  expect([names, values('C3')]).toEqual([['C3', 'C4'], rows.map((row) => row[1])]);
});

test('numbered channels beside a subject are a recording', async () => {
  const content = table([['subject', 'ch1', 'ch2'], ...rows.map((row) => [7, ...row.slice(1)])]);
  expect((await open({ 'a.csv': content }, { rate: 250, unit: 'uV' })).names).toEqual(['ch1', 'ch2']);
});

test('a stray byte in a name is reported', async () => {
  const { values, warnings } = await open({ 'a.csv': Buffer.from(table(plain).replace('C4', 'Schläfe'), 'latin1') });
  expect([values('C3')[1], warnings]).toEqual([0.5, [expect.stringMatching(/Schl\uFFFDfe.*UTF-8/)]]);
});

test.each([128, 256, 300, 480, 512, 1024])('times rounded to milliseconds give %d Hz', async (rate) => {
  const { rates, spans } = await open({
    'a.csv': table([plain[0], ...ramp(1000).map((index) => [(index / rate).toFixed(3), 1, 2])]),
  });
  expect([rates[0], spans.length]).toEqual([rate, 1]);
});

test('segments lie end to end after lost rows, and events stay on their samples', async () => {
  const marked = [[...plain[0], 'event'], ...rows.map((row, at) => [...row, at === 30 ? 'go' : ''])];
  const files = { 'a.csv': table(marked.toSpliced(11, 10)) };
  expect(await open(files)).toMatchObject({
    spans: [
      [0, 0.04],
      [0.04, 0.12],
    ],
    marks: [[0.08, 'go']],
  });
  const marksOf = async (events) => (await open({ ...files, 'a_events.csv': events })).marks;
  expect(await marksOf('sample,label\n20,go\n')).toEqual([[0.08, 'go']]);
  expect(await marksOf('onset,label\n0.02,early\n0.06,lost\n0.12,go\n')).toEqual([
    [0.02, 'early'],
    [0.04, 'lost'],
    [0.08, 'go'],
  ]);
});

test.each([
  ['MNE', 'time,C3 (uV),STI 014', (index) => [index === 25 ? 769 : 0]],
  [
    'OpenViBE',
    'Time:250Hz,C3 (uV),Epoch,Event Id,Event Date,Event Duration',
    (index) => [index >> 3, index === 25 ? '769,0.1,0' : ',,'],
  ],
])("%s's column of codes gives events", async (_, headings, rest) => {
  const content = table([headings, ...rows.map(([time, value], at) => [time, value, ...rest(at)])]);
  expect(await open({ 'a.csv': content })).toMatchObject({ marks: [[0.1, '769']], spans: [[0, 0.2]] });
});

test('a rate or a unit that is not stated is asked for', async () => {
  const files = { 'a.csv': table([['C3', 'C4'], ...rows.map((row) => row.slice(1))]) };
  expect((await list(files)).problems).toMatchObject([
    { code: 'needs_answer', file: 'a.csv', key: 'data.reading.rate' },
  ]);
  expect(previewTable(session, 'a.csv')).toMatchObject({
    headings: ['C3', 'C4'],
    rows: { 0: ['1.5', '1000.25'], length: 5 },
  });
  expect((await list(files, { rate: 200 })).problems).toMatchObject([{ key: 'data.reading.unit' }]);
  const { rates, values } = await open(files, { rate: 200, files: [{ path: 'a.csv', unit: 'mV' }] });
  expect([rates[0], values('C3')[0]]).toEqual([200, 1500]);
  const counting = table([plain[0], ...ramp(50).map((index) => [4 * index, 1, 2])]);
  expect((await list({ 'a.csv': counting })).problems).toMatchObject([{ key: 'data.reading.rate' }]);
});

describe('devices', () => {
  const eegOf = ({ channels }) => channels.filter(({ type }) => type === 'eeg').map(({ name }) => name);
  const titles = ['%OpenBCI Raw EEG Data', '%Sample Rate = 250.0 Hz'];
  const cyton = (index) => [index % 256, ...ramp(8, 60000.01), 0, 0, 1, '12:00:00.000'];

  test('OpenBCI, with or without column names', async () => {
    const names = [
      'Sample Index',
      ...ramp(8).map((index) => `EXG Channel ${index}`),
      'Accel 0',
      'Accel 1',
      'Accel 2',
      'Timestamp (Formatted)',
    ];
    for (const head of [titles, [...titles, names]]) {
      const info = await open({ 'a.txt': table([...head, ...ramp(300).map(cyton)], ', ') });
      expect([eegOf(info), info.rates[0], info.spans]).toEqual([names.slice(1, 9), 250, [[0, 1.2]]]);
      expect(info.values('EXG Channel 0')[0]).toBeCloseTo(60000.01, 6);
    }
  });

  test('a counter tells lost packets', async () => {
    const { spans, warnings } = await open({
      'a.txt': table([...titles, ...[...ramp(300), ...ramp(100, 305)].map(cyton)]),
    });
    expect([spans.length, warnings]).toEqual([2, [expect.stringContaining('About 5 samples')]]);
  });

  test('a counter that restarts while the clock runs on has lost nothing', async () => {
    const content = table([
      'index,time,C3 (uV)',
      ...ramp(300).map((index) => [index < 150 ? index : index + 500, index / 250, 1]),
    ]);
    expect(await open({ 'a.csv': content })).toMatchObject({ spans: [[0, 1.2]], warnings: [] });
  });

  test('Mind Monitor, with a marker before its first sample', async () => {
    const stamp = (index) => `2023-01-25 10:00:0${(index / 256).toFixed(3)}`;
    const content = table([
      'TimeStamp,RAW_TP9,RAW_AF7,Elements',
      [stamp(0), ',,blink'],
      ...ramp(512).map((index) => [stamp(index), 800, 810]),
    ]);
    expect(await open({ 'a.csv': content })).toMatchObject({
      names: ['TP9', 'AF7'],
      rates: [256, 256],
      marks: [[0, 'blink']],
    });
  });

  test.each([
    [['title:x, sampling:128, subject:y, labels:COUNTER INTERPOLATED AF3 F7 RAW_CQ GYROX, chan:6, units:emotiv']],
    [
      [
        'title:x, start timestamp:1.6e9, sampling rate:eeg_128;mot_32',
        'EEG.Counter,EEG.Interpolated,EEG.AF3,EEG.F7,CQ.AF3,POW.AF3.Theta',
      ],
    ],
  ])('Emotiv: %s', async (head) => {
    const info = await open({
      'a.csv': table([...head, ...ramp(200).map((index) => [index % 128, 0, 4100.5, 4200.5, 4, 7])]),
    });
    expect([eegOf(info), info.rates[0], info.channels[1].mean, info.spans.length]).toEqual([
      ['AF3', 'F7'],
      128,
      4100.5,
      1,
    ]);
  });

  const muse = ['timestamps', 'TP9', 'AF7', 'AF8', 'TP10', 'Right AUX'];
  const museRow = (time) => [(1.6e9 + time).toFixed(3), 1, 2, 3, 4, 0];

  test.each([
    ['jitter', (index) => index / 256.2 + 0.0015 * Math.sin(index * index)],
    ['come in bursts', (index) => (12 * Math.floor(index / 12)) / 256 + 0.004 * Math.sin(Math.floor(index / 12) ** 2)],
  ])('times that %s give the nominal rate, and a loss is reported', async (_, timeOf) => {
    const whole = await open({ 'a.csv': table([muse, ...ramp(3000).map(timeOf).map(museRow)]) });
    expect([eegOf(whole), whole.rates[0], whole.warnings]).toEqual([muse.slice(1, 5), 256, []]);
    const lossy = await open({
      'a.csv': table([muse, ...[...ramp(1200), ...ramp(1800, 1320)].map(timeOf).map(museRow)]),
    });
    expect([lossy.rates[0], lossy.spans[0][1], lossy.warnings]).toEqual([
      256,
      1200 / 256,
      [expect.stringMatching(/About 1[123]\d samples.* 1 gap/)],
    ]);
  });

  test.each([[muse], [[...muse, 'Marker0']]])('rows gain a marker part-way under %s', async (names) => {
    const body = ramp(512).map((index) => [...museRow(index / 256), ...(index < 100 ? [] : [index === 256 ? 2 : 0])]);
    const { marks, spans } = await open({ 'a.csv': table([names, ...body]) });
    expect([marks, spans]).toEqual([[[1, '2']], [[0, 2]]]);
  });
});

describe('grasp-and-lift', () => {
  const ids = [...ramp(4, 10), ...ramp(4, 50)].map((sample) => `subj2_series3_${sample}`);
  const data = table(['id,Fp1,C3', ...ids.map((id, at) => [id, at, -at])]);
  const events = (names = ids) =>
    table(['id,HandStart,LiftOff', ...names.map((id, at) => [id, Number(at >= 2 && at < 6), Number(at === 7)])]);
  const pair = (content) => ({ 'subj2_series3_data.csv': data, 'subj2_series3_events.csv': content });

  test('a jump in the ids starts a segment, and each run of ones within one is an event', async () => {
    const info = await open(pair(events()));
    expect(info).toMatchObject({
      identity: { subject: '2', run: '3' },
      rates: [500, 500],
      spans: [
        [0, 0.008],
        [0.008, 0.008],
      ],
      warnings: [],
    });
    expect(info.marks).toEqual([
      [0.004, 'HandStart'],
      [0.008, 'HandStart'],
      [0.014, 'LiftOff'],
    ]);
    expect(info.events.map(({ duration }) => duration)).toEqual([0.004, 0.004, 0.002]);
  });

  test('data loads without events, but events ask for their data', async () => {
    expect((await open({ 'subj2_series3_data.csv': data })).events).toEqual([]);
    expect((await list({ 'subj2_series3_events.csv': events() })).problems[0].message).toContain(
      'subj2_series3_data.csv',
    );
  });

  test.each([
    [ids.slice(1), 'it has 7 rows, and the data 8'],
    [ids.with(7, 'subj2_series3_60'), 'where it has sample 60, the data has 53'],
    [ids.map((id) => id.replace('series3', 'series4')), 'its ids are of subj2_series4'],
  ])("events that don't match are refused: %#", async (names, cause) => {
    await expect(open(pair(events(names)))).rejects.toThrow(
      `subj2_series3_events.csv doesn't match subj2_series3_data.csv: ${cause}`,
    );
  });
});
