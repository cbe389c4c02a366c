import { useMemo } from 'preact/hooks';
import type { Processed, ProcessedInfo } from '../../wasm/api/explore.ts';
import { engine } from '../engine/client.ts';
import { type Answer, useAnswer } from '../engine/use-answer.ts';
import { distinct } from '../figures/values.ts';
import { files } from '../files/store.ts';
import { marksBad } from './marks.ts';

/** A recording whose steps are known to work. */
export interface Described {
  recording: Processed;
  info: ProcessedInfo;
}

/** While a step is at fault, the value stays the last one that worked. A new `attempt` asks again. */
export function useDescribed(recording: Processed | undefined, attempt = 0): Answer<Described | undefined> {
  return useAnswer(
    async () => recording && { recording, info: await engine.call('describeProcessed', recording) },
    [JSON.stringify(recording), files.value, attempt],
  );
}

/** The kinds of event, without those that mark bad stretches. */
export function useEventNames(shown: Described | undefined): string[] {
  return useMemo(
    () =>
      distinct(shown?.info.events.map(({ label, meaning }) => meaning || label) ?? [])
        .filter((name) => !marksBad(name))
        .sort(),
    [shown],
  );
}
