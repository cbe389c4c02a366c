import type { Recipe } from '../../wasm/api/recipe.ts';

const MOST_QUICK_VARIANTS = 24;

/** Training, searches and wide sweeps may take hours. */
export const isLong = ({ kind, variants = {} }: Recipe): boolean =>
  !['explore', 'decode'].includes(kind) ||
  Object.values(variants).reduce((size, axis) => size * Object.keys(axis).length, 1) > MOST_QUICK_VARIANTS;
