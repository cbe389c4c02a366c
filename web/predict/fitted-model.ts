import { SulcusError } from '../../wasm/api/errors.ts';
import type { Recipe } from '../../wasm/api/recipe.ts';
import type { Engine } from '../engine/client.ts';

/** Gives the saved model of a recipe without a sweep. It is fitted on first use, from the engine's open files. */
export function modelOf(recipe: Recipe, engine: Engine): () => Promise<Uint8Array> {
  let model: Uint8Array | undefined;
  return async () => {
    if (!model) await engine.run(recipe, { onCheckpoint: (bytes) => void (model = bytes) });
    if (!model) throw new SulcusError('mismatch', 'This analysis has no model to save.');
    return model;
  };
}
