import { effect, type Signal, signal } from '@preact/signals';
import type { Recipe } from '../../wasm/api/recipe.ts';
import type { Run } from '../run/run.ts';
import { type Checkpoint, keepCheckpoint } from './checkpoints.ts';

const CHECKPOINT_SECONDS = 5;

const pauses = new WeakMap<Run, Signal<boolean>>();

/** It belongs to the run, which goes on while the user looks at other pages. */
export function pauseOf(run: Run): Signal<boolean> {
  const paused = pauses.get(run) ?? signal(false);
  pauses.set(run, paused);
  return paused;
}

async function whilePaused(run: Run): Promise<void> {
  let dispose = (): void => undefined;
  await new Promise<void>((resolve) => {
    dispose = effect(() => {
      if (!pauseOf(run).value || run.stopping.value || !run.running.value) resolve();
    });
  });
  dispose();
}

/** Runs `recipe` from the start or from a checkpoint, and keeps new checkpoints as it goes. */
export async function train(run: Run, recipe: Recipe, from?: Checkpoint): Promise<void> {
  const began = performance.now();
  let fraction = from?.fraction ?? 0;
  pauseOf(run).value = false;
  await run.start({
    saved: from?.model,
    checkpointSeconds: CHECKPOINT_SECONDS,
    onProgress: (progress) => {
      fraction = Math.max(fraction, progress.fraction);
      return whilePaused(run);
    },
    onCheckpoint: (model) => {
      const seconds = (from?.seconds ?? 0) + (performance.now() - began) / 1000;
      return keepCheckpoint({ recipe, model, fraction, seconds });
    },
  });
}
