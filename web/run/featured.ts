import type { Recipe } from '../../wasm/api/recipe.ts';
import type { Run } from './run.ts';

/** The decoding that a run shows, cut down to the variant that its headline is about. */
export function featuredAlone({ shownRecipe, results }: Run): Recipe | undefined {
  const featured = results.value?.details.featured as string[] | undefined;
  return shownRecipe && featured && { ...shownRecipe, only: featured, controls: [], figures: [], resultFigures: [] };
}
