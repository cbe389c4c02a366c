import { resolveRecipe } from '../../wasm/api/built-in.ts';
import { SulcusError } from '../../wasm/api/errors.ts';
import type { Recipe } from '../../wasm/api/recipe.ts';

type Members = Record<string, unknown>;

export const isObject = (value: unknown): value is Members =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const isListOf = (value: unknown, fits: (item: Members) => boolean): boolean =>
  Array.isArray(value) && value.every((item) => isObject(item) && fits(item));

const areTexts = (...values: unknown[]): boolean => values.every((value) => typeof value === 'string');

/** Checks the parts of someone's recipe that the page shows before the core has seen it. The core checks the rest. */
export function checkRecipe(value: unknown): Recipe {
  const {
    kind,
    name = '',
    title = '',
    question = '',
    about = [],
    data = {},
  } = isObject(value) ? resolveRecipe(value as Recipe) : ({} as Members);
  const whole =
    areTexts(kind, name, title, question) &&
    isListOf(about, (part) => areTexts(part.title, part.text)) &&
    isObject(data) &&
    isListOf(data.publicFiles ?? [], (file) => areTexts(file.url, file.sha256));
  if (!whole)
    throw new SulcusError('bad_recipe', 'This is not a recipe: its kind, title, about or data is missing or damaged.');
  return resolveRecipe(value as Recipe);
}
