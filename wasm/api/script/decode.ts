import type { Changes, Component, Json, Recipe } from '../recipe.ts';
import { changeRecipe, type Variant } from '../recipes.ts';
import type { Session } from '../session.ts';
import { adaptations, features, models, splits, transforms } from './counterparts.ts';
import { indented, py } from './python-text.ts';
import { componentsOf, type Translation } from './translation.ts';

function table(translation: Translation, recipe: Recipe): string {
  const extraction = `return ${translation.of('feature', features, recipe.features as Component)}`;
  const extract = translation.functions.define('features', '(epochs: mne.Epochs) -> np.ndarray', [extraction]);
  const rows = `gather(RECORDINGS, ${translation.steps(recipe)}, ${extract})`;
  if (!recipe.adaptation) return rows;
  const adaptation = recipe.adaptation as Component;
  const adapt = translation.of('adaptation', adaptations, adaptation);
  const adapted = `adapted(${rows}, ${py`${recipe.adaptWithin}`}, ${adapt})`;
  return adaptation.smooth === true ? `smoothed(${adapted})` : adapted;
}

/** pyRiemann's estimators take one matrix for each epoch. */
function keepsSeveralMatrices({ features, adaptation }: Recipe): boolean {
  const { type, bands, windows } = features as Component;
  return (
    type === 'covariance' && Boolean(bands ?? windows) && (adaptation as Component | null)?.type !== 'tangent-space'
  );
}

function pipeline(translation: Translation, recipe: Recipe): string {
  if (keepsSeveralMatrices(recipe)) return translation.lack('model of covariances in several bands or windows');
  const parts = componentsOf(recipe, 'transforms').map((part) => translation.of('transform', transforms, part));
  return `make_pipeline(${[...parts, translation.of('model', models, recipe.model as Component)].join(', ')})`;
}

function modelLines(session: Session, translation: Translation, recipe: Recipe): string[] {
  if (!recipe.search) return [`return ${pipeline(translation, recipe)}`];
  const { grid, folds } = recipe.search as { grid: Record<string, Json[]>; folds: number };
  const points = Object.entries(grid).reduce<Changes[]>(
    (earlier, [path, values]) => earlier.flatMap((changes) => values.map((value) => ({ ...changes, [path]: value }))),
    [{}],
  );
  const candidates = points.map((changes) => `${pipeline(translation, changeRecipe(session, recipe, changes))},`);
  return [
    `candidates = [\n${indented(candidates)}\n]`,
    py`folds = StratifiedKFold(${folds}, shuffle=True, random_state=0)`,
    'return make_pipeline(GridSearchCV(make_pipeline(candidates[0]), {"pipeline": candidates}, cv=folds))',
  ];
}

function evaluation(translation: Translation, recipe: Recipe): string {
  const listed = componentsOf(recipe, 'splits').map((split) => {
    const further = (split.alsoTest as { name: string; runs: string[] }[]).map(
      ({ name, runs }) => py`${name}: ${runs}`,
    );
    const also = further.length > 0 ? `, also_test={${further.join(', ')}}` : '';
    return `Split(${py`${split.name}`}, ${translation.of('split', splits, split)}${also})`;
  });
  return translation.functions.define('score', '(table: Table, make_model: Callable) -> dict[str, object]', [
    `splits = [${listed.join(', ')}]`,
    py`return evaluate(table, make_model, splits, scope=${recipe.scope}, measures=${recipe.measures})`,
  ]);
}

/** The statements that score each variant of a `decode` recipe. */
export function decodeProgram(session: Session, translation: Translation, variants: Variant[]): string[] {
  const entries = variants.map(({ names, recipe }) => {
    const rows = table(translation, recipe);
    const lines = modelLines(session, translation, recipe);
    const model = translation.functions.define('model', '(table: Table) -> Pipeline', lines);
    translation.leaveOut('controls', componentsOf(recipe, 'controls'));
    translation.leaveOut('figures', [...componentsOf(recipe, 'figures'), ...componentsOf(recipe, 'resultFigures')]);
    return `${py`${names.join('.')}`}: lambda: ${evaluation(translation, recipe)}(${rows}, ${model}),`;
  });
  return [`report({\n${indented(entries)}\n})`];
}
