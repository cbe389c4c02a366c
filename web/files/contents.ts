import type { Problem } from '../../wasm/api/errors.ts';
import type { HeaderInfo, Identity, Listing, ListedRecording, Reading, RecordingInfo } from '../../wasm/api/files.ts';
import type { DataSettings } from '../../wasm/api/recipe.ts';
import type { Sensor } from '../../wasm/api/report.ts';
import { engine } from '../engine/client.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { distinct } from '../figures/values.ts';
import { files } from './store.ts';

/** Opening a recording may mean reading all of it, so forms look into only a few. */
const MOST_DESCRIBED = 6;

/** What forms can offer: the channels and events of the chosen recordings. */
export interface Contents {
  sensors: Sensor[];
  unplaced: string[];
  events: string[];
}

export function useListing(reading?: Reading): Listing {
  const open = files.value;
  const { value, problem } = useAnswer(() => engine.call('listRecordings', reading), [open, JSON.stringify(reading)]);
  const { sources = [], published = [], problems = [] } = value ?? {};
  const all: Problem[] = [...engine.refusals.value, ...problems, ...(problem ? [problem] : [])];
  return { sources, published, problems: all };
}

/** Those that have one of the names, or all where none has. */
function having(
  sources: ListedRecording[],
  part: keyof Identity,
  names?: (string | number)[] | null,
): ListedRecording[] {
  const named = sources.filter(({ identity }) => names?.map(String).includes(identity[part]));
  return named.length > 0 ? named : sources;
}

async function describeSome(data: DataSettings): Promise<RecordingInfo[]> {
  const reading = data.reading as Reading | undefined;
  const { sources } = await engine.call('listRecordings', reading);
  const listed = sources.filter(({ path }) => data.files?.some((end) => path.endsWith(end)) ?? true);
  const chosen = having(having(listed, 'subject', data.subjects), 'run', data.runs);
  const oneOfEachRun = new Map(chosen.map(({ path, identity }) => [`${identity.task}/${identity.run}`, path]));
  const paths = [...oneOfEachRun.values()].slice(0, MOST_DESCRIBED);
  const outcomes = await Promise.allSettled(paths.map((path) => engine.call('describeRecording', path, { reading })));
  return outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
}

export function channelsOffered(channels: HeaderInfo['channels']): Omit<Contents, 'events'> {
  return {
    sensors: channels.flatMap(({ name, projected }) => (projected ? [{ name, x: projected[0], y: projected[1] }] : [])),
    unplaced: channels.filter(({ projected }) => !projected).map(({ name }) => name),
  };
}

async function contentsOf(data: DataSettings): Promise<Contents> {
  const recordings = await describeSome(data);
  const channels = new Map(recordings.flatMap((one) => one.channels).map((channel) => [channel.name, channel]));
  return {
    ...channelsOffered([...channels.values()]),
    events: distinct(recordings.flatMap(({ events }) => events.map(({ label, meaning }) => meaning || label))).sort(),
  };
}

export function useContents(data: DataSettings = {}): Contents {
  return (
    useAnswer(() => contentsOf(data), [files.value, JSON.stringify(data)]).value ?? {
      sensors: [],
      unplaced: [],
      events: [],
    }
  );
}
