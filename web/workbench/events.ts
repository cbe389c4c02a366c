import type { ProcessedInfo } from '../../wasm/api/explore.ts';
import type { Component } from '../../wasm/api/recipe.ts';
import { marksBad } from './marks.ts';

/** In seconds around an event: room for a wavelet's baseline before it, and for a movement or a response after. */
const [EARLIEST, SOONEST_END, LATEST] = [1.5, 0.8, 4];
const MOST_SAMPLED = 200;

export interface Events {
  /** Each kind, without those that mark bad stretches. */
  names: string[];
  /** The two commonest, rest aside: a guess at what a study compares. */
  compared: string[];
  /** A step that cuts epochs around those, or without any, pieces of equal length. */
  cut: Component;
}

const nameOf = ({ label, meaning }: ProcessedInfo['events'][number]): string => meaning || label;

const lowerQuartile = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 2] ?? 0;

/** It ends before the next event, and fits into most trials of a file that has been cut already. */
function windowAround({ events, segments, rate }: ProcessedInfo, names: string[]): [number, number] {
  const onsets = events
    .filter((event) => names.includes(nameOf(event)))
    .slice(0, MOST_SAMPLED)
    .map(({ onset }) => onset);
  const rooms = onsets.map((onset) => {
    const { start = 0, duration = 0 } = segments.findLast((segment) => segment.start <= onset) ?? {};
    const next = events.find((event) => event.onset > onset)?.onset ?? Infinity;
    const end = start + duration - 1 / rate;
    return { before: onset - start, after: Math.min(end - onset, Math.max(next - onset, SOONEST_END)) };
  });
  const fitting = (most: number, room: number[]): number => Math.floor(100 * Math.min(most, lowerQuartile(room))) / 100;
  return [
    0 -
      fitting(
        EARLIEST,
        rooms.map(({ before }) => before),
      ),
    fitting(
      LATEST,
      rooms.map(({ after }) => after),
    ),
  ];
}

export function eventsOf(info: ProcessedInfo | undefined): Events {
  const counts = new Map<string, number>();
  for (const name of info?.events.map(nameOf) ?? []) counts.set(name, 1 + (counts.get(name) ?? 0));
  const names = [...counts.keys()].filter((name) => !marksBad(name)).sort();
  const compared = names
    .filter((name) => !/^(rest|boundary|new segment)$/i.test(name))
    .sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0))
    .slice(0, 2)
    .sort();
  const cut =
    info && compared.length > 0
      ? { type: 'epochs', classes: compared.map((name) => ({ name })), window: windowAround(info, compared) }
      : { type: 'segments', duration: 2 };
  return { names, compared, cut };
}
