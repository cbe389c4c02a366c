import { afterAll, beforeAll } from 'vitest';
import { describeRecording, fileFromBytes, listRecordings, openSession, readSignals } from '../../../wasm/api/node.ts';

export let session;

beforeAll(async () => {
  session = await openSession({ threads: 2 });
});
afterAll(() => session.close());

/** Makes these, by path, the session's only files. */
export async function list(files, reading = {}) {
  session.remove();
  await session.add(Object.entries(files).map(([path, content]) => fileFromBytes(path, Buffer.from(content))));
  return listRecordings(session, reading);
}

/** Describes the first of the files. `values(name)` gives a channel's samples. */
export async function open(files, reading = {}) {
  await list(files, reading);
  const [path] = Object.keys(files);
  const info = describeRecording(session, path, { reading, stats: true });
  const values = (name, range = {}) => {
    const { samples, offsets } = readSignals(session, path, { reading, channels: [name], ...range });
    return Array.from(samples.data, (value) => value + offsets[0]);
  };
  const rounded = (seconds) => Number(seconds.toFixed(7));
  return {
    ...info,
    values,
    names: info.channels.map(({ name }) => name),
    rates: info.channels.map(({ sampleRate }) => sampleRate),
    marks: info.events.map(({ onset, label }) => [rounded(onset), label]),
    spans: info.segments.map(({ start, duration }) => [rounded(start), rounded(duration)]),
  };
}
