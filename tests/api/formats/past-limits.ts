import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync, zlibSync } from 'fflate';
import { brainVision, bytesOf, edf, eeglab, mat, ramp, table, tal } from './make-files.ts';

const MIB = 2 ** 20;
const TOO_MANY = 2_200_000;
const small = edf([{ values: ramp(4) }]);

/** A file that goes on in zeros, which take no room on disk. */
const padded = (start, size) => ({ start, size });

function withHeaderField(file, offset, text) {
  const changed = Buffer.from(file);
  changed.write(text.padEnd(8), offset);
  return changed;
}

const withRecordOf = (samples) =>
  withHeaderField(edf([{ values: [0] }], { records: 1, statedRecords: -1 }), 472, samples);

function manyRecords(signals, header, count) {
  const file = edf(signals, { ...header, statedRecords: -1 });
  const start = 256 * (signals.length + 1);
  return Buffer.concat([
    file.subarray(0, start),
    Buffer.alloc((count / 2) * (file.length - start), file.subarray(start)),
  ]);
}

function zipStating(offset, value, signature) {
  const zip = Buffer.from(zipSync({ 'a.edf': small }));
  zip.writeUInt32LE(value, zip.lastIndexOf(signature, undefined, 'latin1') + offset);
  return zip;
}

function compressedMat() {
  const file = Buffer.from(mat({ EEG: eeglab() }));
  const packed = zlibSync(Buffer.concat([bytesOf(Uint32Array.of(14, 4e9)), file.subarray(136)]));
  return Buffer.concat([file.subarray(0, 128), bytesOf(Uint32Array.of(15, packed.length)), packed]);
}

const heading = 'Sampling rate: 100 Hz\nC3 (uV),C4 (uV),event\n';
const lists = (...stamps) => ({ lists: stamps, samples: 8 });

/** For each limit of docs/formats.md, words of its message, and files that are past it. The first leads. */
export const pastLimits = {
  'channels in EDF': ['4096 channels', () => ({ 'a.edf': edf(ramp(5000).map(() => ({ values: [0, 0] }))) })],
  'channels in a table': [
    '4096 channels',
    () => ({ 'a.csv': table([ramp(5000).map((at) => `E${at}`), ...ramp(9).map(() => ramp(5000))]) }),
  ],
  samples: ['samples in a channel', () => ({ 'a.edf': padded(withRecordOf('1000'), 4.2e9) })],
  'events in EDF+': [
    '2000000 events',
    () => ({
      'a.edf': manyRecords([{ values: [0, 0] }, lists(tal('+0', ...'abcd'), tal('+1', ...'abcd'))], {}, TOO_MANY / 4),
    }),
  ],
  'triggers in BDF': [
    '2000000 events',
    () => ({
      'a.bdf': manyRecords(
        [{ label: 'Status', values: ramp(200).map((at) => 1 + (at % 2)) }],
        { bdf: true },
        TOO_MANY / 100,
      ),
    }),
  ],
  'events in a table': ['2000000 events', () => ({ 'a.csv': heading + '1.5,2.5,1\n1.5,2.5,2\n'.repeat(TOO_MANY / 2) })],
  'events in a side file': [
    '2000000 events',
    () => ({ 'a.edf': small, 'a_events.csv': `onset,label\n${'0.5,go\n'.repeat(TOO_MANY)}` }),
  ],
  'events in BrainVision': [
    '2000000 events',
    () => ({
      ...brainVision(),
      'a.vmrk': `[Marker Infos]\n${ramp(TOO_MANY, 1)
        .map((at) => `Mk${at}=S,1,1,1\n`)
        .join('')}`,
    }),
  ],
  segments: [
    '1000000 segments',
    () => ({
      'a.edf': manyRecords([{ values: [0, 0] }, lists(tal('+0'), tal('+5'))], { kind: 'EDF+D' }, TOO_MANY / 2),
    }),
  ],
  'a data record': ['bytes in a data record', () => ({ 'a.edf': padded(withRecordOf('9e8'), 1.9e9) })],
  'a table in memory': ['to hold in memory', () => ({ 'a.csv': padded(heading + '1.5,2.5,\n'.repeat(1e6), 8e9) })],
  'an inflated MAT file': ['to hold in memory', () => ({ 'a.set': compressedMat() })],
  'an inflated zip entry': ['inflates to more than', () => ({ 'a.zip': zipStating(24, 4e9, 'PK\x01\x02') })],
  'a side file': ['bytes of text', () => ({ 'a.edf': small, 'a_events.csv': padded('onset,label\n', 200 * MIB) })],
  'a table in UTF-16': [
    'bytes of text to decode',
    () => ({ 'a.csv': padded(Buffer.from(`\ufeff${heading}${'1.5,2.5,\n'.repeat(1e5)}`, 'utf16le'), 600 * MIB) }),
  ],
  'a line of a table': [
    'bytes in a line',
    () => ({ 'a.csv': heading + '1.5,2.5,\n'.repeat(1e4) + 'x'.repeat(100 * MIB) }),
  ],
  'a line of a side file': [
    'bytes in a line',
    () => ({ 'a.edf': small, 'a_events.csv': `onset,label\n0.5,${'x'.repeat(100 * MIB)}` }),
  ],
  'values in a pickle': [
    'separate values',
    () => ({ 's01.dat': Buffer.from(`\x80\x02}(U\x04data${'K\x01'.repeat(TOO_MANY)}`, 'latin1') }),
  ],
  'values in a MAT file': [
    'separate values',
    () => {
      const cells = Buffer.from(mat({ EEG: eeglab({ event: ramp(2).map(() => ({ type: 1 })) }) }));
      const shape = cells.lastIndexOf(bytesOf(Int32Array.of(5, 8, 1, 2)));
      cells.writeInt32LE(TOO_MANY, shape + 12);
      return { 'a.set': cells };
    },
  ],
  'nesting in a MAT file': [
    'levels of nesting',
    () => ({ 'a.set': mat({ EEG: ramp(100).reduce((data) => ({ data }), 1) }) }),
  ],
  'files in a zip file': ['200000 files', () => ({ 'a.zip': zipOfMany() })],
  'zip files within one another': [
    '3 zip files',
    () => ({ 'a.zip': ramp(4).reduce((content) => zipSync({ 'b.zip': content }), small) }),
  ],
};

/** The same entry many times over, with Zip64's end records, which can count so far. */
function zipOfMany(count = 250_000) {
  const zip = Buffer.from(zipSync({ 'a.edf': small }));
  const [directory, end] = ['PK\x01\x02', 'PK\x05\x06'].map((signature) =>
    zip.lastIndexOf(signature, undefined, 'latin1'),
  );
  const entries = Buffer.alloc(count * (end - directory), zip.subarray(directory, end));
  const wide = (...numbers) => bytesOf(BigUint64Array.from(numbers, BigInt));
  return Buffer.concat([
    zip.subarray(0, directory),
    entries,
    ...[
      Buffer.from('PK\x06\x06'),
      wide(44),
      bytesOf(Uint32Array.of(0x2d002d, 0, 0)),
      wide(count, count, entries.length, directory),
    ],
    ...[Buffer.from('PK\x06\x07\0\0\0\0'), wide(directory + entries.length), bytesOf(Uint32Array.of(1))],
    ...[Buffer.from('PK\x05\x06\0\0\0\0'), Buffer.alloc(12, 0xff), Buffer.alloc(2)],
  ]);
}

/** Gives the leading file's path. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(folder, name), content.start ?? content);
    if (content.start) truncateSync(join(folder, name), content.size);
  }
  return join(folder, Object.keys(files)[0]);
}
