import { type Signal, signal } from '@preact/signals';
import { get, set } from 'idb-keyval';
import type { Recipe } from '../../wasm/api/recipe.ts';
import { notice } from '../shell/notices.ts';

const FORMAT = 1;

/** The newest state of a run, which is also its best model so far. */
export interface Checkpoint {
  recipe: Recipe;
  model: Uint8Array;
  /** The share of the run that was done, and the time that this had taken. */
  fraction: number;
  seconds: number;
}

/** Undefined while the browser's storage is being asked, and null if it holds none. */
type Slot = Signal<Checkpoint | null | undefined>;

const slots = new Map<string, Slot>();

const keyOf = ({ name = '' }: Recipe): string => `detect/${name}`;

async function stored(key: string): Promise<Checkpoint | null> {
  const found = await get<Checkpoint & { format: number }>(key).catch(() => undefined);
  if (found && found.format > FORMAT) {
    notice.value = 'A newer Sulcus saved a run in this browser. Reload the page to get that version.';
    return null;
  }
  return found ?? null;
}

/** The browser keeps one checkpoint for each recipe's name. */
export function checkpointOf(recipe: Recipe): Slot {
  const key = keyOf(recipe);
  const known = slots.get(key);
  if (known) return known;
  const slot: Slot = signal(undefined);
  slots.set(key, slot);
  void stored(key).then((checkpoint) => (slot.value ??= checkpoint));
  return slot;
}

export async function keepCheckpoint(checkpoint: Checkpoint): Promise<void> {
  checkpointOf(checkpoint.recipe).value = checkpoint;
  await set(keyOf(checkpoint.recipe), { format: FORMAT, ...checkpoint }).catch(() => {
    notice.value = 'This browser would not store the checkpoint, so a reload would lose the run. Use “Save the model”.';
  });
}
