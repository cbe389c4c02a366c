import { zlibSync } from 'fflate';
import { mat5File, numberMatrix, structMatrix, textMatrix } from '../../../wasm/api/containers/mat5.ts';

export const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
export const ramp = (count, start = 0) => Array.from({ length: count }, (_, index) => start + index);

/** A time-stamped annotation list. Without texts it gives a record's start. */
export const tal = (onset, ...texts) => `${onset}\x14${texts.join('\x14')}\x14\0`;

/**
 * A signal has `values` (digital) or `lists` (a string for each record), and any header field that it changes.
 * Fields are written as they are given, so that they can be wrong.
 */
export function edf(signals, { records = 2, bdf = false, pad = ' ', ...header } = {}) {
  const width = bdf ? 3 : 2;
  const most = 2 ** (8 * width - 1);
  const field = (text, size) => Buffer.from(String(text).padEnd(size, pad), 'latin1');
  const full = signals.map((signal) => ({
    label: signal.lists ? 'EDF Annotations' : 'C3',
    unit: 'uV',
    physical: [-most, most - 1],
    digital: [-most, most - 1],
    samples: signal.lists ? 60 : signal.values.length / records,
    ...signal,
  }));
  const each = (size, pick) => full.map((signal) => field(pick(signal), size));
  const part = ({ lists, values, samples }, record) => {
    const bytes = Buffer.alloc(samples * width);
    if (lists) bytes.write(lists[record] ?? '');
    else
      values
        .slice(record * samples, (record + 1) * samples)
        .forEach((value, at) => bytes.writeIntLE(value, at * width, width));
    return bytes;
  };
  return Buffer.concat([
    field(header.version ?? (bdf ? '\xFFBIOSEMI' : '0'), 8),
    field(header.patient ?? 'X X X X', 80),
    field(header.recording ?? 'Startdate X X X X', 80),
    field(header.date ?? '01.01.85', 8),
    field(header.time ?? '00.00.00', 8),
    field(256 * (full.length + 1), 8),
    field(header.kind ?? (full.some(({ lists }) => lists) ? 'EDF+C' : ''), 44),
    field(header.statedRecords ?? records, 8),
    field(header.duration ?? 1, 8),
    field(header.statedSignals ?? full.length, 4),
    ...each(16, ({ label }) => label),
    ...each(80, () => ''),
    ...each(8, ({ unit }) => unit),
    ...[0, 1].flatMap((end) => each(8, ({ physical }) => physical[end])),
    ...[0, 1].flatMap((end) => each(8, ({ digital }) => digital[end])),
    ...each(80, () => ''),
    ...each(8, ({ samples }) => samples),
    ...each(32, () => ''),
    ...ramp(records).flatMap((record) => full.map((signal) => part(signal, record))),
  ]);
}

/** For records that the caller makes, in steps of 0.1 µV. Each signal has `samples`. */
export const edfHeader = (signals, statedRecords) =>
  edf(
    signals.map((signal) => ({ physical: [-3276.8, 3276.7], values: [], ...signal })),
    { records: 0, statedRecords, date: '01.01.20' },
  );

/** 72 MB of BDF+D, with a gap of 100 s after 2,000 of its 3,000 records. C3 holds the record's number. */
export function longBdf() {
  const [records, samples] = [3000, 4000];
  const signals = [
    { values: ramp(samples).fill(0) },
    { label: 'Status', values: ramp(samples).fill(0) },
    { label: 'BDF Annotations', lists: [''], samples: 20 },
  ];
  const first = edf(signals, { records: 1, statedRecords: records, bdf: true, kind: 'BDF+D' });
  const record = (at) => {
    const bytes = Buffer.from(first.subarray(1024));
    const start = at < 2000 ? at : at + 100;
    bytes.fill(bytesOf(Int32Array.of(at)).subarray(0, 3), 0, 3 * samples);
    if (at === 2000) bytes[3 * (samples + samples / 2)] = 7;
    const label = { 10: 'early', 3000: 'late' }[start];
    bytes.write(tal(`+${start}`) + (label ? tal(`+${start}`, label) : ''), 6 * samples);
    return bytes;
  };
  return Buffer.concat([first.subarray(0, 1024), ...ramp(records).map(record)]);
}

/** Two channels at 100 Hz, which hold 0, 0.5, 1 … and 50, 50.5, 51 … µV. */
export function brainVision({ stem = 'a', common = [], sections = [], markers = [], data } = {}) {
  const header = [
    'Brain Vision Data Exchange Header File Version 1.0',
    '[Common Infos]',
    'Codepage=UTF-8',
    `DataFile=${stem}.eeg`,
    `MarkerFile=${stem}.vmrk`,
    'NumberOfChannels=2',
    'SamplingInterval=10000',
    ...common,
    '[Binary Infos]',
    'BinaryFormat=INT_16',
    '[Channel Infos]',
    'Ch1=C3,,0.5,µV',
    'Ch2=C4,,0.5,µV',
    ...sections,
  ];
  return {
    'a.vhdr': header.join('\n'),
    'a.vmrk': ['[Marker Infos]', ...markers.map((marker, at) => `Mk${at + 1}=${marker}`)].join('\n'),
    'a.eeg': data ?? bytesOf(Int16Array.from(ramp(10).flatMap((value) => [value, value + 100]))),
  };
}

function matValue(value, name) {
  if (typeof value === 'string')
    return textMatrix(
      Array.from(value, (letter) => letter.charCodeAt(0)),
      name,
    );
  if (typeof value === 'number') return numberMatrix([value], [1, 1], name);
  if (value === undefined) return numberMatrix([], [0, 0], name);
  if (value.shape) return numberMatrix(value.values, value.shape, name);
  if (value.cells) {
    // The elements for the class, the shape and an empty name.
    const head = Uint32Array.of(6, 8, 1, 0, 5, 8, 1, value.cells.length, 1, 0);
    const body = Buffer.concat([bytesOf(head), ...value.cells.flatMap((cell) => matValue(cell))]);
    return [bytesOf(Uint32Array.of(14, body.length)), body];
  }
  const elements = [value].flat();
  const fields = [...new Set(elements.flatMap(Object.keys))];
  return structMatrix(
    fields,
    elements.map((element) => fields.map((field) => matValue(element[field]))),
    name,
  );
}

/** An array is `{shape, values}`, in column-major order. */
export function mat(variables, { compressed = false } = {}) {
  const compress = (parts) => {
    const packed = zlibSync(Buffer.concat(parts));
    return [bytesOf(Uint32Array.of(15, packed.length)), packed];
  };
  const elements = Object.entries(variables).map(([name, value]) => matValue(value, name));
  return mat5File(compressed ? elements.map(compress) : elements);
}

/** C3 counts from 0 and C4 from 100, at 100 Hz. */
export function eeglab({ pnts = 10, trials = 1, ...more } = {}) {
  const values = Float32Array.from(ramp(pnts * trials).flatMap((value) => [value, value + 100]));
  return {
    srate: 100,
    nbchan: 2,
    pnts,
    trials,
    data: { shape: [2, pnts, trials], values },
    chanlocs: [{ labels: 'C3' }, { labels: 'C4' }],
    ...more,
  };
}

export const table = (rows, separator = ',') => rows.map((row) => `${[row].flat().join(separator)}\n`).join('');

const latin1 = (text) => Buffer.from(text, 'latin1');
const int32 = (value) => bytesOf(Int32Array.of(value));
const FLOAT64 = 'cnumpy\ndtype\nU\x02f8K\x00K\x01\x87R(K\x03U\x01<NNNJ\xff\xff\xff\xffJ\xff\xff\xff\xffK\x00tb';

function pickledArray(shape, values) {
  const data = bytesOf(Float64Array.from(values));
  return [
    latin1('cnumpy.core.multiarray\n_reconstruct\ncnumpy\nndarray\nK\x00\x85U\x01b\x87R(K\x01('),
    ...shape.flatMap((length) => [latin1('J'), int32(length)]),
    latin1(`t${FLOAT64}\x89T`),
    int32(data.length),
    data,
    latin1('tb'),
  ];
}

/** As Python 2 wrote DEAP's files. */
export function deapPickle(trials, samples) {
  const data = pickledArray([trials, 40, samples], ramp(trials * 40 * samples));
  return Buffer.concat([
    latin1('\x80\x02}(U\x04data'),
    ...data,
    latin1('U\x06labels'),
    ...pickledArray([trials, 4], ramp(4 * trials)),
    latin1('u.'),
  ]);
}

/** A list of lists of NumPy scalars. */
export function featurePickle(rows) {
  const scalar = (value) => [latin1('h\x00h\x01C\x08'), bytesOf(Float64Array.of(value)), latin1('\x86R')];
  const lists = rows.flatMap((row) => [latin1(']('), ...row.flatMap(scalar), latin1('e')]);
  return Buffer.concat([
    latin1(`\x80\x03cnumpy.core.multiarray\nscalar\nq\x00${FLOAT64}q\x01](`),
    ...lists,
    latin1('e.'),
  ]);
}
