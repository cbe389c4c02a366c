import type { Json, Recipe } from './recipe.ts';
import type { Report } from './report.ts';

type Overrides = NonNullable<Recipe['overrides']>;

/** The best model for each variant that a search has finished. */
export function winnersOf({ details }: Pick<Report, 'details'>): Overrides {
  return (details.overrides ?? []) as Overrides;
}

/** The experiment with a search's winners as its models, on the search's data, and narrowed to the options that have winners. */
export function withWinners(experiment: Recipe, search: Pick<Report, 'details' | 'recipe'>): Recipe {
  const winners = winnersOf(search);
  const { data, features, transforms, steps, splits } = search.recipe;
  return {
    ...experiment,
    data,
    features,
    transforms,
    steps,
    // The same split sets the same trials aside, so the experiment sees none that chose the winners.
    splits: (splits as Record<string, Json>[]).map((split) => (split.use ? { ...split, use: 'rest' } : split)),
    overrides: [...(experiment.overrides ?? []), ...winners],
    only: [...new Set(winners.flatMap(({ when = [] }) => when))],
  };
}
