import type { Recipe } from '../../wasm/api/recipe.ts';

/** Whether a recipe's classes are its subjects. */
export const labelsPeople = ({ steps = [] }: Recipe): boolean =>
  steps.some(({ type, label = 'subject' }) => type === 'segments' && label === 'subject');
