import type { Component, Recipe } from '../../wasm/api/recipe.ts';
import { listOf } from '../forms/field.ts';
import { continuousSteps } from './steps.ts';

const INSTANT = ['marks', 'reference', 'laplacian', 'repair', 'remove-components', 'standardise'];

/** The cleaning steps that a kind of study can take. A detector may not look ahead, and does its own filtering. */
export function cleaningFor({ kind }: Recipe, steps: Component[]): Component[] {
  const cleaning = continuousSteps(steps);
  if (kind !== 'detect') return cleaning;
  const choice = cleaning.findLast(({ type }) => type === 'channels');
  return [...(choice ? [choice] : []), ...cleaning.filter(({ type }) => INSTANT.includes(type))];
}

/** A sentence on the steps that a study has to go without, if there are any. */
export function omissions(study: Recipe, steps: Component[]): string {
  const taken = cleaningFor(study, steps);
  const numbers = continuousSteps(steps).flatMap((step, at) => (taken.includes(step) ? [] : [String(at + 1)]));
  const listed = `${numbers.length > 1 ? 'steps' : 'step'} ${new Intl.ListFormat('en-GB').format(numbers)}`;
  return numbers.length > 0
    ? `A detector decides from the past alone and does its own filtering, so it goes without ${listed}.`
    : '';
}

/** A study with the cleaning in front of its own steps, and of those of any variant that brings its own. */
export function withCleaningInFront(study: Recipe, steps: Component[]): Recipe {
  const cleaning = cleaningFor(study, steps);
  const changed = structuredClone(study);
  for (const variant of Object.values(changed.variants ?? {}).flatMap((axis) => Object.values(axis))) {
    if (variant.steps) variant.steps = [...cleaning, ...listOf(variant.steps)];
  }
  return { ...changed, steps: [...cleaning, ...(study.steps ?? [])] };
}
