import { useState } from 'preact/hooks';
import type { Processed, ProcessedInfo } from '../../wasm/api/explore.ts';
import { engine } from '../engine/client.ts';
import { type Answer, useAnswer } from '../engine/use-answer.ts';
import { files } from '../files/store.ts';

/** A recording whose steps are known to work. */
export interface Described {
  recording: Processed;
  info: ProcessedInfo;
}

/** A large file, while it is still being looked through for its events and gaps. */
export interface Opening {
  share: number;
  /** As recorded, with the events of its start. */
  glance?: Described;
}

const describe = async (recording: Processed): Promise<Described> => ({
  recording,
  info: await engine.call('describeProcessed', recording),
});

/** The engine answers other questions between the stretches, so the traces can be scrolled meanwhile. */
async function readThrough({ path, reading }: Processed, goOn: (opening: Opening) => boolean): Promise<void> {
  let glance: Promise<Described | undefined> | undefined;
  for (let going = true; going;) {
    const share = await engine.call('readOn', { path, reading });
    // Whatever is wrong with the file is said when all of it is described.
    if (share < 1) glance ??= describe({ path, reading, glance: true }).catch(() => undefined);
    going = glance !== undefined && goOn({ share, glance: await glance }) && share < 1;
  }
}

/** While a step is at fault, the value stays the last one that worked. A new `attempt` asks again. */
export function useDescribed(
  recording: Processed | undefined,
  attempt = 0,
): Answer<Described | undefined> & { opening?: Opening } {
  const [opening, setOpening] = useState<Opening>();
  const answer = useAnswer(
    async (isWanted) => {
      if (!recording) return undefined;
      try {
        await readThrough(recording, (now) => {
          if (isWanted()) setOpening(now);
          return isWanted();
        });
        return isWanted() ? await describe(recording) : undefined;
      } finally {
        if (isWanted()) setOpening(undefined);
      }
    },
    [JSON.stringify(recording), files.value, attempt],
  );
  return { ...answer, opening };
}
