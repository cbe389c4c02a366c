import type { Processed, ProcessedInfo } from '../../wasm/api/explore.ts';
import { engine } from '../engine/client.ts';
import { type Answer, useAnswer } from '../engine/use-answer.ts';
import { files } from '../files/store.ts';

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
