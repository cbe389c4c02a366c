import { describe, expect, test } from 'vitest';
import { brainVision, bytesOf, eeglab, mat, ramp, table } from './make-files.ts';
import { list, open } from './open-files.ts';

describe('BrainVision', () => {
  const expected = ramp(10, 100).map((value) => value / 2);
  const rows = [ramp(10), ramp(10, 100)];
  const ascii = (orientation, data, ...settings) =>
    brainVision({
      common: ['DataFormat=ASCII', `DataOrientation=${orientation}`],
      sections: ['[ASCII Infos]', ...settings],
      data,
    });

  test.each([
    ['multiplexed', brainVision()],
    [
      'vectorized',
      brainVision({ common: ['DataOrientation=VECTORIZED'], data: bytesOf(Int16Array.from(rows.flat())) }),
    ],
    [
      'ASCII',
      ascii('MULTIPLEXED', table(['C3 C4', ...ramp(10).map((value) => [value, value + 100])], ' '), 'SkipLines=1'),
    ],
    [
      'vectorized ASCII with decimal commas',
      ascii(
        'VECTORIZED',
        table(
          rows.map((row) => ['name', ...row.map((value) => `${value},0`)]),
          ' ',
        ),
        'DecimalSymbol=,',
        'SkipColumns=1',
      ),
    ],
    [
      'ASCII in UTF-16',
      ascii(
        'MULTIPLEXED',
        Buffer.from(
          `\uFEFF${table(
            ramp(10).map((value) => [value, value + 100]),
            ' ',
          )}`,
          'utf16le',
        ),
      ),
    ],
    ['renamed', brainVision({ stem: 'old name' })],
  ])('%s data gives the same values', async (_, files) => {
    const { values, rates } = await open(files);
    expect([values('C4'), values('C4', { first: 8 }), rates]).toEqual([expected, expected.slice(8), [100, 100]]);
  });

  test('the stored name goes before the same stem, and a missing companion is asked for by name', async () => {
    const { 'a.eeg': data, ...rest } = brainVision({ stem: 'old' });
    expect((await open({ ...rest, 'a.eeg': Buffer.alloc(40), 'old.eeg': data })).values('C4')).toEqual(expected);
    expect((await list(rest)).problems).toMatchObject([
      { code: 'missing_file', message: expect.stringContaining('old.eeg') },
    ]);
    expect((await list({ 'a.eeg': data })).problems).toMatchObject([{ message: expect.stringContaining('a.vhdr') }]);
  });

  test('letter case, odd markers and a later New Segment', async () => {
    const files = brainVision({
      markers: [
        'New Segment,,1,1,0,2013',
        'Stimulus,S  1,3',
        'New Segment,,6,1,0',
        'Comment,a\\1b,8,,0,x',
        'Comment,lost,',
      ],
    });
    const { marks, spans, warnings } = await open({
      ...files,
      'a.vhdr': files['a.vhdr'].replace('Common Infos', 'Common infos'),
    });
    expect(marks).toEqual([
      [0.02, 'Stimulus/S  1'],
      [0.07, 'Comment/a,b'],
    ]);
    expect(spans).toEqual([
      [0, 0.05],
      [0.05, 0.05],
    ]);
    expect(warnings).toEqual([expect.stringContaining('1 marker')]);
  });

  test.each([
    ['Windows-1252', (text) => Buffer.from(text.replace('Codepage=UTF-8', '').replace('œ', '\x9C'), 'latin1')],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ])('a header in %s', async (_, encode) => {
    const files = brainVision();
    const { channels } = await open({ ...files, 'a.vhdr': encode(files['a.vhdr'].replace('C4', 'Schläfe œil')) });
    expect(channels[1]).toMatchObject({ name: 'Schläfe œil', unit: 'µV' });
  });

  test('quotes and hard spaces in markers', async () => {
    const files = brainVision({ markers: ['"Stimulus,S\u00A0 1,3"', '"Stimulus","S  1",4'] });
    const { events } = await open({ ...files, 'a.vmrk': `Codepage="UTF-8"\n${files['a.vmrk']}` });
    expect(events.map(({ label }) => label)).toEqual(['Stimulus/S  1', 'Stimulus/S  1']);
  });

  test('an empty marker file is reported, and data behind an offset is refused', async () => {
    expect((await open({ ...brainVision(), 'a.vmrk': '' })).warnings).toEqual([
      expect.stringContaining('a.vmrk is empty'),
    ]);
    await expect(open(brainVision({ sections: ['[Binary Infos]', 'DataOffset=4'] }))).rejects.toThrow('DataOffset=4');
  });

  test('vectorized data of a single sample', async () => {
    const files = brainVision({ common: ['DataOrientation=VECTORIZED'], data: bytesOf(Int16Array.of(2, 4)) });
    expect((await open(files)).values('C4')).toEqual([2]);
  });

  test('vectorized data that is cut short is refused', async () => {
    const files = brainVision({ common: ['DataOrientation=VECTORIZED', 'DataPoints=12'] });
    await expect(open(files)).rejects.toThrow("a.eeg doesn't have the size");
  });
});

describe('EEGLAB', () => {
  const { data } = eeglab();

  test.each([
    ['a struct', { 'a.set': mat({ EEG: eeglab() }) }],
    ['its fields', { 'a.set': mat(eeglab()) }],
    ['compressed', { 'a.set': mat({ EEG: eeglab() }, { compressed: true }) }],
    ['a renamed .fdt', { 'a.set': mat(eeglab({ data: 'old.fdt' })), 'a.fdt': bytesOf(data.values) }],
  ])('%s gives the same values', async (_, files) => {
    expect((await open(files)).values('C4')).toEqual(ramp(10, 100));
  });

  test('an .fdt that is missing or of another size is named', async () => {
    const set = { 'a.set': mat(eeglab({ data: 'old.fdt' })) };
    await expect(open(set)).rejects.toThrow('needs its companion old.fdt');
    await expect(open({ ...set, 'old.fdt': Buffer.alloc(40) })).rejects.toThrow('10 values in old.fdt');
  });

  test('a boundary starts a segment, and events stay on their samples', async () => {
    const event = [
      { type: 'boundary', latency: 4.5, duration: 300 },
      { type: 7, latency: 6 },
    ];
    const { spans, marks } = await open({ 'a.set': mat(eeglab({ event })) });
    expect(spans).toEqual([
      [0, 0.04],
      [0.04, 0.06],
    ]);
    expect(marks[1]).toEqual([0.05, '7']);
  });

  test('a list of dicts, which SciPy saves as cells, is read whole', async () => {
    const chanlocs = { cells: [{ labels: 'C3' }, { labels: 'C4' }] };
    const event = { cells: [2, 3].map((latency) => ({ type: 'go', latency })) };
    const { names, marks } = await open({ 'a.set': mat({ EEG: eeglab({ chanlocs, event }) }) });
    expect([names, marks.length]).toEqual([['C3', 'C4'], 2]);
  });

  test('epochs are segments, with many events or none', async () => {
    const event = [2, 3, 22].map((latency) => ({ type: 'go', latency }));
    const { spans, marks, values } = await open({ 'a.set': mat(eeglab({ trials: 3, event })) });
    expect(spans).toEqual([
      [0, 0.1],
      [0.1, 0.1],
      [0.2, 0.1],
    ]);
    expect(marks.map(([onset]) => onset)).toEqual([0.01, 0.02, 0.21]);
    expect(values('C3', { first: 7, count: 16 })).toEqual(ramp(16, 7));
  });

  test.each([1, 8.5, 85])('positions on a head of radius %d are used, though some are missing', async (radius) => {
    const chanlocs = [{ labels: 'E1', X: 0, Y: 0.6 * radius, Z: 0.8 * radius }, { labels: 'E2' }];
    const { channels } = await open({ 'a.set': mat(eeglab({ chanlocs })) });
    expect(channels.map(({ position }) => position)).toEqual([
      [-0.6, 0, 0.8].map((value) => expect.closeTo(value)),
      undefined,
    ]);
  });

  test('endless nesting and a size past the limit are refused', async () => {
    const nested = ramp(100).reduce((data) => ({ data }), 1);
    await expect(open({ 'a.set': mat({ EEG: nested }) })).rejects.toMatchObject({ code: 'limit' });
    await expect(open({ 'a.set': mat(eeglab({ nbchan: 1e6 })) })).rejects.toThrow('announces 1000000 channels');
  });
});
