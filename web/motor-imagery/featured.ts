import { resolveRecipe } from '../../wasm/api/built-in.ts';
import type { Changes, Json, Recipe } from '../../wasm/api/recipe.ts';
import { listOf, objectOf } from '../forms/field.ts';
import { optionsOf } from '../forms/variants.tsx';

export const PUBLISHED = 'motor-imagery/original';

/** What the variant that the headline is about sets at `path`, if this axis sets it. */
export function featuredValue(recipe: Recipe, axis: string, path: string): Json | undefined {
  const featured = optionsOf(recipe, axis).find((name) => listOf(recipe.featured).includes(name));
  return recipe.variants?.[axis]?.[featured ?? '']?.[path];
}

/** Puts the reader's choice in the headline. The published variants stay beside it, and count in its p-value. */
export function featuring(recipe: Recipe, axis: string, name: string, changes: Changes): Recipe {
  const others = listOf<string>(recipe.featured).filter((part) => !optionsOf(recipe, axis).includes(part));
  const options = { ...resolveRecipe(PUBLISHED).variants?.[axis], [name]: changes };
  // A comparison's title speaks of the published variants alone.
  const resultFigures = listOf(recipe.resultFigures).map((figure) =>
    objectOf(figure).type === 'comparison' && objectOf(figure).axis === axis ? { type: 'comparison', axis } : figure,
  );
  return { ...recipe, resultFigures, variants: { ...recipe.variants, [axis]: options }, featured: [name, ...others] };
}
