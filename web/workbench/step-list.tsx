import type { JSX } from 'preact';
import type { Problem } from '../../wasm/api/errors.ts';
import type { Component } from '../../wasm/api/recipe.ts';
import { RecipeForm, Setting } from '../forms/recipe-form.tsx';
import { epochsStep, hasEpochs, withCleaning } from './steps.ts';
import { editRecipe, redo, undo, undone, work } from './work.ts';

const CLEANING: Record<string, Component[]> = {
  'High-pass': [{ type: 'filter', low: 1 }],
  'Band-pass': [{ type: 'filter', low: 1, high: 40 }],
  'Notch 50 Hz': [{ type: 'notch', frequencies: [50] }],
  'Notch 60 Hz': [{ type: 'notch', frequencies: [60] }],
  'Repair bad channels': [{ type: 'find-bad-channels' }, { type: 'repair' }],
  'Average reference': [{ type: 'reference' }],
  Laplacian: [{ type: 'laplacian' }],
};

function shortcuts(steps: Component[], events: string[]): [string, Component[]][] {
  const cleaning = Object.entries(CLEANING).map(([label, added]): [string, Component[]] => [
    label,
    added.reduce(withCleaning, steps),
  ]);
  return hasEpochs(steps)
    ? [...cleaning, ['Baseline', [...steps, { type: 'baseline' }]], ['Reject epochs', [...steps, { type: 'reject' }]]]
    : [...cleaning, ['Cut epochs', [...steps, epochsStep(events)]]];
}

export function StepList({ events, problem }: { events: string[]; problem?: Problem }): JSX.Element {
  const { recipe, path } = work.value;
  const { past, future } = undone.value;
  // The form offers the channels and events of the recording on view.
  const viewed = { ...recipe, data: { reading: recipe.data?.reading, files: [path] } };
  return (
    <section class="step-list" aria-label="Steps">
      <div class="row">
        <h2 class="eyebrow">Add a step</h2>
        <button type="button" class="quiet" disabled={past.length === 0} onClick={undo}>
          Undo
        </button>
        <button type="button" class="quiet" disabled={future.length === 0} onClick={redo}>
          Redo
        </button>
      </div>
      <div class="pair">
        {shortcuts(recipe.steps, events).map(([label, steps]) => (
          <button key={label} type="button" class="chip" onClick={() => editRecipe({ steps })}>
            {label}
          </button>
        ))}
      </div>
      <RecipeForm recipe={viewed} problem={problem} onChange={({ steps }) => editRecipe({ steps })}>
        <Setting path="steps" label="Steps, in order" />
      </RecipeForm>
    </section>
  );
}
