import type { Component } from '../../wasm/api/recipe.ts';
import { editRecipe, work } from './work.ts';

const cutsEpochs = ({ type }: Component): boolean => type === 'epochs' || type === 'segments';

export const hasEpochs = (steps: Component[]): boolean => steps.some(cutsEpochs);

/** The steps that come before any epochs are cut. */
export function continuousSteps(steps: Component[]): Component[] {
  return hasEpochs(steps) ? steps.slice(0, steps.findIndex(cutsEpochs)) : steps;
}

/** Cleaning goes in front of the epochs, where a filter has no edges to ring at. */
export function withCleaning(steps: Component[], step: Component): Component[] {
  const before = continuousSteps(steps);
  return [...before, step, ...steps.slice(before.length)];
}

/** The first two kinds of event, rest and marks aside: a guess at what a study compares. */
export function taskEvents(events: string[]): string[] {
  return events.filter((label) => !/^(rest|boundary|bad)$/i.test(label)).slice(0, 2);
}

/** Without events, pieces of equal length. */
export function epochsStep(events: string[]): Component {
  const classes = taskEvents(events).map((name) => ({ name }));
  return classes.length > 0 ? { type: 'epochs', classes, window: [-1.5, 4] } : { type: 'segments', duration: 2 };
}

export type Marks = {
  badChannels: string[];
  badStretches: [number, number][];
  addEvents: { onset: number; label: string }[];
  renameEvents: { from: string; to: string }[];
};

const isMarksOf = (path: string) => (step: Component) => step.type === 'marks' && step.file === path;

export function marksOf(path: string): Marks {
  const own = work.value.recipe.steps.find(isMarksOf(path)) as Partial<Marks> | undefined;
  return {
    badChannels: own?.badChannels ?? [],
    badStretches: own?.badStretches ?? [],
    addEvents: own?.addEvents ?? [],
    renameEvents: own?.renameEvents ?? [],
  };
}

/** Each recording has one step of marks. It comes first, so that every other step heeds them. */
export function mark(path: string, changes: Partial<Marks>): void {
  const { steps } = work.value.recipe;
  const lists = Object.entries({ ...marksOf(path), ...changes }).filter(([, list]) => list.length > 0);
  const step = lists.length > 0 ? [{ type: 'marks', file: path, ...Object.fromEntries(lists) }] : [];
  const at = steps.findIndex(isMarksOf(path));
  editRecipe({
    steps:
      at < 0 ? steps.toSpliced(steps[0]?.type === 'channels' ? 1 : 0, 0, ...step) : steps.toSpliced(at, 1, ...step),
  });
}

export const toggled = <Item>(list: Item[], item: Item): Item[] =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
