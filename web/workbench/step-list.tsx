import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Problem } from '../../wasm/api/errors.ts';
import type { Processed } from '../../wasm/api/explore.ts';
import type { Component } from '../../wasm/api/recipe.ts';
import { channelsOffered } from '../files/contents.ts';
import { FormWithContents } from '../forms/recipe-form.tsx';
import type { Events } from './events.ts';
import { StepCards } from './step-cards.tsx';
import { hasEpochs, withStep } from './steps.ts';
import { useDescribed } from './use-described.ts';
import { editRecipe, redo, startAgain, undo, undone, work } from './work.ts';

const CLEANING: Record<string, Component[]> = {
  'High-pass': [{ type: 'filter', low: 1 }],
  'Low-pass': [{ type: 'filter', high: 40 }],
  'Band-pass': [{ type: 'filter', low: 1, high: 40 }],
  'Notch 50 Hz': [{ type: 'notch', frequencies: [50] }],
  'Notch 60 Hz': [{ type: 'notch', frequencies: [60] }],
  'Repair bad channels': [{ type: 'find-bad-channels' }, { type: 'repair' }],
  Laplacian: [{ type: 'laplacian' }],
  'Average reference': [{ type: 'reference' }],
};

function shortcuts(steps: Component[], events: Events): Record<string, Component[]> {
  return hasEpochs(steps)
    ? { ...CLEANING, Baseline: [{ type: 'baseline' }], 'Reject epochs': [{ type: 'reject' }] }
    : { ...CLEANING, 'Cut epochs': [events.cut] };
}

/** A field that is being typed in keeps its own undo. */
function undoByKeys(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'z') return;
  if (event.target instanceof HTMLInputElement && event.target.type !== 'checkbox') return;
  event.preventDefault();
  (event.shiftKey ? redo : undo)();
}

interface StepListProps {
  source: Processed;
  events: Events;
  problem?: Problem;
}

export function StepList({ source, events, problem }: StepListProps): JSX.Element {
  const { recipe } = work.value;
  const { past, future } = undone.value;
  useEffect(() => {
    addEventListener('keydown', undoByKeys);
    return () => removeEventListener('keydown', undoByKeys);
  }, []);
  const recorded = useDescribed(source).value?.info.channels ?? [];
  const contents = { ...channelsOffered(recorded), events: events.names };
  return (
    <section class="side-section" aria-label="Steps">
      <h2 class="eyebrow">Add a step</h2>
      <div class="pair">
        {Object.entries(shortcuts(recipe.steps, events)).map(([label, added]) => (
          <button
            key={label}
            type="button"
            class="chip"
            onClick={() => editRecipe({ steps: added.reduce(withStep, recipe.steps) })}
          >
            {label}
          </button>
        ))}
      </div>
      <div class="steps-head">
        <h2 class="eyebrow">Steps</h2>
        <button type="button" class="quiet" disabled={past.length === 0} onClick={undo}>
          Undo
        </button>
        <button type="button" class="quiet" disabled={future.length === 0} onClick={redo}>
          Redo
        </button>
        <button type="button" class="quiet" disabled={recipe.steps.length === 0} onClick={startAgain}>
          Clear
        </button>
      </div>
      <FormWithContents
        recipe={recipe}
        contents={contents}
        problem={problem}
        onChange={({ steps }) => editRecipe({ steps })}
      >
        <StepCards source={source} />
      </FormWithContents>
    </section>
  );
}
