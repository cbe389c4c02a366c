import type { Component, Json } from '../../wasm/api/recipe.ts';
import { listOf, objectOf } from '../forms/field.ts';
import { edit, editRecipe, work } from './work.ts';

export type Marks = {
  badChannels: string[];
  badStretches: [number, number][];
  addEvents: { onset: number; label: string }[];
};

type Renaming = { from: string; to: string };

/** As in MNE, such an event is a stretch to leave out. */
export const marksBad = (label: string): boolean => /^bad/i.test(label);

const isMarksOf = (path?: string) => (step: Component) => step.type === 'marks' && (step.file ?? undefined) === path;

/**
 * Where a recording's step of marks is, or would go. It comes first, so that every other step heeds it, but marks on
 * the pairs that a bipolar step has made come after that.
 */
function placeOfMarks(path: string, done: Component[]): { at: number; own?: Component } {
  const { steps } = work.value.recipe;
  const first = done.findLastIndex(({ type }) => type === 'bipolar') + 1;
  const found = steps.findIndex((step, at) => at >= first && (isMarksOf(path)(step) || step.type === 'bipolar'));
  return steps[found]?.type === 'marks'
    ? { at: found, own: steps[found] }
    : { at: first || (steps[0]?.type === 'channels' ? 1 : 0) };
}

/** `done` are the steps that the marked channels come from. */
export function marksOf(path: string, done: Component[] = []): Marks {
  const own = placeOfMarks(path, done).own as Partial<Marks> | undefined;
  return {
    badChannels: own?.badChannels ?? [],
    badStretches: own?.badStretches ?? [],
    addEvents: own?.addEvents ?? [],
  };
}

export function mark(path: string, changes: Partial<Marks>, done: Component[] = []): void {
  const { at, own } = placeOfMarks(path, done);
  const lists = Object.entries({ ...own, ...changes }).filter(([, list]) => listOf(list).length > 0);
  const step = lists.length > 0 ? [{ type: 'marks', file: path, ...Object.fromEntries(lists) }] : [];
  editRecipe({ steps: work.value.recipe.steps.toSpliced(at, own ? 1 : 0, ...step) });
}

/** Classes go on meaning the same events. */
function followed(classes: Json | undefined, { from, to }: Renaming): Json[] {
  const renamed = (name: Json | undefined) => (name === from ? to : name);
  return listOf(classes)
    .map(objectOf)
    .map(({ name, events, ...rest }) => ({
      ...rest,
      name: renamed(name),
      events: events && listOf<string>(events).map((event) => renamed(event) ?? event),
    }));
}

/** In every recording, since an analysis of many needs the same names in each. */
export function renameEvents(renaming: Renaming): void {
  const { recipe, study } = work.value;
  const steps = recipe.steps.map((step) =>
    step.type === 'epochs' ? { ...step, classes: followed(step.classes, renaming) } : step,
  );
  const at = steps.findIndex(isMarksOf(undefined));
  // The step looks at each event once, so a second renaming has to amend the first.
  const earlier = listOf<Renaming>(steps[at]?.renameEvents).map(({ from, to }) => ({
    from,
    to: to === renaming.from ? renaming.to : to,
  }));
  const isNew = earlier.every(({ from }) => from !== renaming.from);
  const step = { ...steps[at], type: 'marks', renameEvents: isNew ? [...earlier, renaming] : earlier };
  const afterMarks = [...steps, undefined].findIndex((other) => other?.type !== 'marks' && other?.type !== 'channels');
  edit({
    recipe: { ...recipe, steps: at < 0 ? steps.toSpliced(afterMarks, 0, step) : steps.with(at, step) },
    study: study?.targets ? { ...study, targets: followed(study.targets, renaming) } : study,
  });
}
