import type { Component } from '../../wasm/api/recipe.ts';

const cutsEpochs = ({ type }: Component): boolean => type === 'epochs' || type === 'segments';

export const hasEpochs = (steps: Component[]): boolean => steps.some(cutsEpochs);

/** The steps that come before any epochs are cut. */
export function continuousSteps(steps: Component[]): Component[] {
  return hasEpochs(steps) ? steps.slice(0, steps.findIndex(cutsEpochs)) : steps;
}

/** Cleaning goes in front of the epochs, where a filter has no edges to ring at. */
export function withStep(steps: Component[], step: Component): Component[] {
  const goesLast = cutsEpochs(step) || ['baseline', 'reject', 'crop'].includes(step.type);
  return steps.toSpliced(goesLast ? steps.length : continuousSteps(steps).length, 0, step);
}
