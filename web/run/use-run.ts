import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { Recipe } from '../../wasm/api/recipe.ts';
import { type Engine, engine as mainEngine } from '../engine/client.ts';
import { Run } from './run.ts';

export { Run } from './run.ts';
export { RunStatus } from './status.tsx';

export interface RunSettings {
  /** Runs only on `start`, and goes on while the user looks at other pages. */
  manual?: boolean;
  engine?: Engine;
  /** Keeps the results under this name when the page is left. */
  id?: string;
}

/** A run that has taken this long goes on when its page is left. */
const PRECIOUS_SECONDS = 20;

const kept = new Map<string, Run>();

addEventListener('beforeunload', (event) => {
  if ([...kept.values()].some(({ running }) => running.value)) event.preventDefault();
});

export const keptRun = (id: string): Run | undefined => kept.get(id);

function runFor(engine: Engine, id?: string): Run {
  if (id === undefined) return new Run(engine);
  const run = kept.get(id) ?? new Run(engine);
  kept.set(id, run);
  return run;
}

/** Runs `recipe` over the engine's files, and again whenever either changes. */
export function useRun(recipe: Recipe | undefined, { manual = false, engine = mainEngine, id }: RunSettings = {}): Run {
  const run = useMemo(() => runFor(engine, id), [engine, id]);
  const files = engine.source.value;
  run.recipe = recipe;
  useLayoutEffect(() => {
    if (files.length === 0) run.clear();
    else if (!manual) run.refresh();
  }, [run, recipe, files, manual]);
  useLayoutEffect(
    () => () => {
      const isPrecious = manual || run.secondsRunning > PRECIOUS_SECONDS;
      if (!isPrecious || id === undefined) run.abandon();
    },
    [run],
  );
  return run;
}
