import { readFileSync } from 'node:fs';
import { mat5File, numberMatrix, structMatrix, textMatrix } from '../wasm/api/containers/mat5.ts';
import type { RecordingSamples } from '../wasm/api/node.ts';

/** The length of the recording at each size. */
export const SECONDS = { small: 5, reference: 125, large: 1250 };

/** By name. The first leads the recording. */
export type Files = Record<string, string | Uint8Array>;

const bytesOf = ({ buffer }: Float32Array | Int16Array): Uint8Array => new Uint8Array(buffer);
const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');
const text = (value: string): Uint8Array[] => textMatrix(Buffer.from(value));

/** An EDF file's records, repeated or cut to this number. */
export function edfOfLength(path: string, records: number): Uint8Array {
  const original = readFileSync(path);
  const field = (offset: number): number => Number(original.toString('latin1', offset, offset + 8));
  const data = original.subarray(field(184));
  const header = Buffer.from(original.subarray(0, field(184)));
  header.write(String(records).padEnd(8), 236);
  return Buffer.concat([header, Buffer.alloc((data.length / field(236)) * records, data)]);
}

/** Sample after sample, where a recording has channel after channel. */
function multiplexed({ samples: { data }, channels }: RecordingSamples): Float32Array {
  const length = data.length / channels.length;
  return data.map((_, at) => data[(at % channels.length) * length + Math.floor(at / channels.length)] ?? 0);
}

export function brainVisionFiles(recording: RecordingSamples, ascii: boolean): Files {
  const { channels, sampleRate } = recording;
  const values = multiplexed(recording);
  const frame = (index: number): Float32Array =>
    values.subarray(index * channels.length, (index + 1) * channels.length);
  const header = [
    'Brain Vision Data Exchange Header File Version 1.0',
    '[Common Infos]\nCodepage=UTF-8\nDataFile=a.eeg\nMarkerFile=a.vmrk\nDataOrientation=MULTIPLEXED',
    `DataFormat=${ascii ? 'ASCII' : 'BINARY'}\nDataPoints=${String(values.length / channels.length)}`,
    `NumberOfChannels=${String(channels.length)}\nSamplingInterval=${String(1e6 / sampleRate)}`,
    ascii ? '[ASCII Infos]\nDecimalSymbol=.\nSkipLines=0\nSkipColumns=0' : '[Binary Infos]\nBinaryFormat=INT_16',
    '[Channel Infos]',
    ...channels.map((name, at) => `Ch${String(at + 1)}=${name},,1,µV`),
  ];
  return {
    'a.vhdr': header.join('\n'),
    'a.vmrk': 'Brain Vision Data Exchange Marker File, Version 1.0\n[Marker Infos]\nMk1=Stimulus,S1,1,1,0\n',
    'a.eeg': ascii
      ? lines(values.length / channels.length, (index) =>
          Array.from(frame(index), (value) => value.toFixed(3)).join(' '),
        )
      : bytesOf(Int16Array.from(values)),
  };
}

export function eeglabFiles(recording: RecordingSamples): Files {
  const { channels, sampleRate, samples } = recording;
  const numbers = { srate: sampleRate, nbchan: channels.length, pnts: samples.shape[1] ?? 0, trials: 1, xmin: 0 };
  const set = mat5File([
    ...Object.entries(numbers).map(([name, value]) => numberMatrix([value], [1, 1], name)),
    textMatrix(Buffer.from('a.fdt'), 'data'),
    structMatrix(
      ['labels'],
      channels.map((name) => [text(name)]),
      'chanlocs',
    ),
    structMatrix(
      ['type', 'latency'],
      [1, 2].map((latency) => [text('go'), numberMatrix([latency], [1, 1])]),
      'event',
    ),
  ]);
  return { 'a.set': set, 'a.fdt': bytesOf(multiplexed(recording)) };
}

/** A real excerpt's rows, repeated to a series of this length. */
export function graspFiles(excerpt: string, rows: number): Files {
  const repeated = (ending: string): [string, string] => {
    const [headings = '', ...body] = readFileSync(excerpt + ending, 'utf8')
      .trimEnd()
      .split('\n');
    const row = (index: number): string => (body[index % body.length] ?? '').replace(/_\d+,/, `_${String(index)},`);
    return [`subj1_series1${ending}`, `${headings}\n${lines(rows, row)}`];
  };
  return Object.fromEntries(['_data.csv', '_events.csv'].map(repeated));
}
