import { describe, expect, test } from 'vitest';
import { edf, ramp, tal } from './make-files.ts';
import { list, open } from './open-files.ts';

const c3 = { values: ramp(8) };
const openEdf = (signals, header, reading) => open({ 'a.edf': edf(signals, header) }, reading);

describe('records', () => {
  test.each([-1, 0, 9])(
    'a count of %d gives the whole records that are there, and a warning',
    async (statedRecords) => {
      const { values, warnings } = await open({
        'a.edf': Buffer.concat([edf([c3], { statedRecords }), Buffer.alloc(3)]),
      });
      expect(values('C3')).toEqual(ramp(8));
      expect(warnings).toEqual([expect.stringContaining('holds 2'), expect.stringContaining('3 bytes')]);
    },
  );

  test.each([
    [0.1, 40],
    [30, 4 / 30],
    ['0,3125', 12.8],
  ])('of %s s give the true rate', async (duration, rate) => {
    expect((await openEdf([c3], { duration })).rates).toEqual([rate]);
  });

  test('signals keep their own rates, and any range can be read', async () => {
    const { rates, values } = await openEdf([c3, { label: 'C4', values: ramp(20, 100) }]);
    expect(rates).toEqual([4, 10]);
    expect(values('C4', { first: 7, count: 6 })).toEqual(ramp(6, 107));
  });
});

describe('annotations', () => {
  test('gaps in EDF+D start segments, and count as time', async () => {
    const lists = [tal('+0'), tal('+1'), tal('+10') + tal('+10.5\x152', 'late'), tal('+11')];
    const { spans, events } = await openEdf([c3, { lists }], { records: 4, kind: 'EDF+D' });
    expect(spans).toEqual([
      [0, 2],
      [10, 2],
    ]);
    expect(events).toEqual([{ onset: 10.5, duration: 2, label: 'late' }]);
  });

  test('a start between seconds and stamps that are slightly off give no gap', async () => {
    const lists = [tal('+0.25') + tal('+1', 'a'), tal('+1.250000001')];
    const { spans, marks } = await openEdf([c3, { lists }], { kind: 'EDF+D' });
    expect([spans, marks]).toEqual([[[0, 2]], [[0.75, 'a']]]);
  });

  test('a file of annotations gives events, which can be attached', async () => {
    const notes = edf([{ lists: [tal('+0') + tal('+1.5', 'W')] }], { records: 1, duration: 0 });
    expect(await open({ 'n.edf': notes })).toMatchObject({ channels: [], marks: [[1.5, 'W']] });
    expect((await open({ 'a.edf': edf([c3]), 'n.edf': notes }, { events: 'n.edf' })).marks).toEqual([[1.5, 'W']]);
    const { sources } = await list({ 'SC4001EC-Hypnogram.edf': notes, 'SC4001E0-PSG.edf': edf([c3]) });
    expect(sources).toMatchObject([{ companions: ['SC4001EC-Hypnogram.edf'] }]);
  });

  test('every annotation signal is read, wherever it stands', async () => {
    const first = { lists: [tal('+0', '', 'a'), tal('+1') + tal('+1.5', 'c', 'd')] };
    const { marks, values } = await openEdf([first, c3, { lists: [tal('+0.5', 'b')] }]);
    expect(marks).toEqual([
      [0, 'a'],
      [0.5, 'b'],
      [1.5, 'c'],
      [1.5, 'd'],
    ]);
    expect(values('C3')).toEqual(ramp(8));
    expect((await openEdf([c3])).events).toEqual([]);
  });

  test.each([
    ['S001R03.edf', {}, ['rest', 'left fist', 'right fist']],
    ['S001R06.edf', {}, ['rest', 'both fists', 'both feet']],
    ['S001R03.edf', { files: [{ path: 'S001R03.edf', run: '5' }] }, ['rest', 'both fists', 'both feet']],
    ['x1-12.edf', { pattern: 'x{subject}-{run}' }, ['rest', 'left fist', 'right fist']],
    ['unknown.edf', {}, ['rest', undefined, undefined]],
  ])('T1 and T2 follow the run in %s with %j', async (name, reading, meanings) => {
    const { events } = await open({ [name]: edf([c3, { lists: [tal('+0', '', 'T0', 'T1', 'T2')] }]) }, reading);
    expect(events.map(({ meaning }) => meaning)).toEqual(meanings);
  });
});

describe('headers', () => {
  test('accents load and show', async () => {
    const signals = [
      { ...c3, label: 'Schläfe', unit: 'µV' },
      { ...c3, label: 'Temp', unit: '°C' },
      { lists: [tal('+0', '', 'éveillé')] },
    ];
    const { channels, marks } = await openEdf(signals, { patient: 'Müller' });
    expect(channels).toMatchObject([{ name: 'Schläfe', unit: 'µV' }, { unit: '°C' }]);
    expect(marks).toEqual([[0, 'éveillé']]);
  });

  test("decimal commas, NUL padding and a vendor's version load", async () => {
    const { values } = await openEdf([{ ...c3, physical: ['-3276,8', '3276,7'] }], { pad: '\0', version: '1 Emotiv' });
    expect(values('C3')[5]).toBeCloseTo(0.5, 6);
  });

  test.each([{ time: '09:01:17' }, { recording: 'Startdate 02-mar-2002 X X X' }, { date: '' }])(
    '%j loads',
    async (header) => {
      expect((await openEdf([c3], header)).values('C3')).toEqual(ramp(8));
    },
  );

  test('every label is kept, and electrodes are recognised', async () => {
    const { names, channels } = await openEdf(
      ['EEG C3-REF', 'C3', '-', '-', 'T3', 'T6', 'EEG EKG1-REF'].map((label) => ({ ...c3, label })),
    );
    expect(names).toEqual(['C3', 'C3 (2)', '-', '- (2)', 'T7', 'P8', 'EEG EKG1-REF']);
    expect(channels.map(({ type }) => type)).toEqual(['eeg', 'eeg', 'misc', 'misc', 'eeg', 'eeg', 'ecg']);
    expect(channels[4].position[0]).toBeLessThan(-0.9);
  });

  test('a numbered cap gets no 10-20 positions', async () => {
    const { channels } = await openEdf(['A3', 'C3'].map((label) => ({ ...c3, label })));
    expect(channels[1].position).toBeUndefined();
  });

  test('a channel without a range is flagged, and a reversed range flips the sign', async () => {
    const { channels, values } = await openEdf([
      { ...c3, physical: [0, 0] },
      { ...c3, label: 'C4', physical: [100, -100], digital: [-100, 100] },
    ]);
    expect(channels.map(({ bad }) => bad)).toEqual([true, false]);
    expect(values('C4')[3]).toBe(-3);
  });

  test('units are scaled by channel, and an unknown one is not guessed', async () => {
    const { channels, warnings } = await openEdf(
      ['mV', 'uV', 'µV', 'nV', '', '%'].map((unit, at) => ({ values: [2000, 2000], label: `F${at + 1}`, unit })),
    );
    expect(channels.map(({ mean, unit }) => `${mean} ${unit}`)).toEqual([
      '2000000 µV',
      '2000 µV',
      '2000 µV',
      '2 µV',
      '2000 ',
      '2000 %',
    ]);
    expect(warnings).toEqual([expect.stringContaining('F5 and F6')]);
  });

  test('a large offset costs no precision', async () => {
    const { values } = await openEdf([{ ...c3, physical: [600000, 600001], digital: [0, 1000] }]);
    expect(values('C3')[1]).toBeCloseTo(600000.001, 7);
  });
});

describe('BDF', () => {
  const deviceBits = -0x700000;
  const status = {
    physical: [-262144, 262143],
    values: [0, 0, 0x103, 0x103, 0, 4, 5, 0].map((code) => code + deviceBits),
  };
  const triggers = async (label, reading) => (await openEdf([c3, { ...status, label }], { bdf: true }, reading)).marks;

  test('triggers are the raw low 16 bits of Status, however it is scaled', async () => {
    expect(await triggers('Status')).toEqual([
      [0.5, '259'],
      [1.25, '4'],
      [1.5, '5'],
    ]);
  });

  test("the mask can be set, and is 8 bits for DEAP's unnamed last channel", async () => {
    expect((await triggers('Status', { triggerMask: 0xff }))[0]).toEqual([0.5, '3']);
    expect((await triggers(''))[0]).toEqual([0.5, '3']);
  });
});

test.each([
  ['', 'a.edf is empty.'],
  ['Dear colleague, '.repeat(40), 'a.edf is not an EDF or BDF file'],
  [edf([c3]).subarray(0, 300), 'a.edf is cut short'],
  [edf([c3]).subarray(0, 514), 'not one whole record'],
  [edf([c3], { duration: 0 }), 'no usable sampling rate'],
  [edf([c3], { statedSignals: 9999 }), 'more than 4096 channels'],
])('a file that can not be read is named with the cause: %#', async (content, cause) => {
  await expect(open({ 'a.edf': content })).rejects.toMatchObject({
    file: 'a.edf',
    message: expect.stringContaining(cause),
  });
});
