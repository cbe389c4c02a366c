import { signal } from '@preact/signals';
import type { Component, Recipe } from '../../wasm/api/recipe.ts';
import { notice } from '../shell/notices.ts';

const WORK_FORMAT = 1;
const STORAGE_KEY = 'sulcus workbench';
const MOST_UNDONE = 200;

/** All that the user has clicked together. */
export interface Work {
  format: number;
  /** Of the kind "explore". Its steps also go in front of the user's own study. */
  recipe: Recipe & { steps: Component[] };
  /** That study's own settings, once the user has changed any. */
  study?: Recipe;
  /** Whether analyses take every recording, or the one on view. */
  onAll: boolean;
  /** The recording on view, and all that were open: a page can't keep files, so it asks for them again. */
  path: string;
  paths: string[];
}

const freshWork: Work = {
  format: WORK_FORMAT,
  recipe: {
    format: 1,
    kind: 'explore',
    title: 'Workbench',
    steps: [],
    figures: [{ type: 'spectrum' }, { type: 'band-maps' }],
  },
  onAll: false,
  path: '',
  paths: [],
};

let mayOverwrite = true;

function restore(): Work {
  try {
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? 'null') as Work | null;
    if (stored && stored.format > WORK_FORMAT) {
      mayOverwrite = false;
      notice.value =
        'Your steps were saved by a newer Sulcus, and stay as they are. What you do now is not kept: save it as a recipe.';
    }
    return stored?.format === WORK_FORMAT && Array.isArray(stored.recipe.steps)
      ? { ...freshWork, ...stored }
      : freshWork;
  } catch {
    return freshWork;
  }
}

export const work = signal(restore());
export const undone = signal<{ past: Work[]; future: Work[] }>({ past: [], future: [] });

function keep(next: Work): void {
  work.value = next;
  try {
    if (mayOverwrite) localStorage.setItem(STORAGE_KEY, JSON.stringify(next));
  } catch {
    notice.value =
      "This browser's storage is full or switched off, so a reload would lose your latest steps. Save them as a recipe.";
  }
}

// Two tabs would otherwise overwrite each other's steps.
addEventListener('storage', ({ key }) => {
  if (key === STORAGE_KEY) work.value = restore();
});

/** A change that can be undone. */
export function edit(changes: Partial<Work>): void {
  undone.value = { past: [...undone.value.past.slice(-MOST_UNDONE), work.value], future: [] };
  keep({ ...work.value, ...changes });
}

export function editRecipe(changes: Partial<Recipe>): void {
  edit({ recipe: { ...work.value.recipe, ...changes } });
}

/** Drops the steps and all other choices, but for how the files are read. */
export function startAgain(): void {
  const recipe = { ...freshWork.recipe, data: { reading: work.value.recipe.data?.reading } };
  edit({ recipe, study: undefined, onAll: false });
}

/** The recipe as it is run: on the recording on view, or on all that it names. */
export function scopedRecipe({ recipe, onAll, path }: Work): Recipe {
  return {
    ...recipe,
    data: onAll ? { ...recipe.data, strict: true } : { reading: recipe.data?.reading, files: [path] },
  };
}

/** What to keep of the "data" of a scoped recipe that a form has changed. */
export function unscopedData({ data }: Pick<Recipe, 'data'>): Recipe['data'] {
  return work.value.onAll ? data : work.value.recipe.data;
}

export function look(changes: Partial<Pick<Work, 'path' | 'paths'>>): void {
  keep({ ...work.value, ...changes });
}

function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
  const other = undone.value[from].at(-1);
  if (!other) return;
  const { recipe, study, onAll } = other;
  undone.value = {
    past: [],
    future: [],
    [from]: undone.value[from].slice(0, -1),
    [to]: [...undone.value[to], work.value],
  };
  keep({ ...work.value, recipe, study, onAll });
}

export const undo = (): void => travel('past', 'future');
export const redo = (): void => travel('future', 'past');
