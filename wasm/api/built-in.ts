import { SulcusError } from './errors.ts';
import type { Recipe } from './recipe.ts';

const files = import.meta.glob<string>('../../examples/recipes/**/*.json', {
  eager: true,
  query: '?raw',
  import: 'default',
});
const texts = new Map(Object.entries(files).map(([path, text]) => [path.replace(/^.*\/recipes\/|\.json$/g, ''), text]));

export const builtInRecipes: string[] = [...texts.keys()];

function copyOf(recipe: Recipe): Recipe {
  try {
    return JSON.parse(JSON.stringify(recipe)) as Recipe;
  } catch {
    throw new SulcusError('limit', 'The recipe is nested too deeply.');
  }
}

/** A fresh copy of a built-in recipe, or of the given one with what it `extends` filled in. */
export function resolveRecipe(wanted: Recipe | string): Recipe {
  if (typeof wanted !== 'string') {
    const own = copyOf(wanted);
    delete own.$schema;
    const { extends: parent, ...rest } = own;
    return typeof parent === 'string' ? { ...resolveRecipe(parent), ...rest } : own;
  }
  const text = texts.get(wanted.toLowerCase());
  if (text === undefined) {
    throw new SulcusError('bad_recipe', `There is no recipe "${wanted}". Sulcus has ${builtInRecipes.join(', ')}.`);
  }
  return resolveRecipe(JSON.parse(text) as Recipe);
}
