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

export function marksOf(path: string): Marks {
  const own = work.value.recipe.steps.find(isMarksOf(path)) as Partial<Marks> | undefined;
  return {
    badChannels: own?.badChannels ?? [],
    badStretches: own?.badStretches ?? [],
    addEvents: own?.addEvents ?? [],
  };
}

/** Each recording has one step of marks. It comes first, so that every other step heeds them. */
export function mark(path: string, changes: Partial<Marks>): void {
  const { steps } = work.value.recipe;
  const at = steps.findIndex(isMarksOf(path));
  const lists = Object.entries({ ...steps[at], ...changes }).filter(([, list]) => listOf(list).length > 0);
  const step = lists.length > 0 ? [{ type: 'marks', file: path, ...Object.fromEntries(lists) }] : [];
  editRecipe({
    steps:
      at < 0 ? steps.toSpliced(steps[0]?.type === 'channels' ? 1 : 0, 0, ...step) : steps.toSpliced(at, 1, ...step),
  });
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
