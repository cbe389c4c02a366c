import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Component } from '../../wasm/api/recipe.ts';
import { ReportView } from '../blocks/blocks.tsx';
import { RecipeForm, Setting } from '../forms/recipe-form.tsx';
import { RunStatus, useRun } from '../run/use-run.ts';
import { Sharing } from '../study/sharing.tsx';
import { Scope } from './scope.tsx';
import { epochsStep, hasEpochs } from './steps.ts';
import { editRecipe, scopedRecipe, unscopedData, work } from './work.ts';

const ANALYSES: Record<string, { figures: Component[]; needsEpochs: boolean }> = {
  Spectrum: { figures: [{ type: 'spectrum' }, { type: 'band-maps' }], needsEpochs: false },
  'Spectrum by run': {
    figures: [
      { type: 'spectrum', by: 'run' },
      { type: 'band-maps', by: 'run' },
    ],
    needsEpochs: false,
  },
  'Evoked response': { figures: [{ type: 'evoked' }, { type: 'butterfly' }], needsEpochs: true },
  'Time-frequency': { figures: [{ type: 'time-frequency' }], needsEpochs: true },
  'ERD/ERS maps': { figures: [{ type: 'erd-maps' }], needsEpochs: true },
  Contrast: { figures: [{ type: 'contrast' }], needsEpochs: true },
  'Feature table': { figures: [{ type: 'feature-table' }], needsEpochs: true },
  'Dropped epochs': { figures: [{ type: 'drop-log' }], needsEpochs: true },
};

export function Analyses({ events }: { events: string[] }): JSX.Element {
  const recipe = useMemo(() => scopedRecipe(work.value), [work.value]);
  const run = useRun(recipe);
  const { steps } = work.value.recipe;
  return (
    <div class="stack">
      <RecipeForm
        recipe={recipe}
        problem={run.problem.value}
        onChange={(changed) => editRecipe({ ...changed, data: unscopedData(changed) })}
      >
        <div class="pair" role="group" aria-label="Analysis">
          {Object.entries(ANALYSES).map(([label, { figures, needsEpochs }]) => (
            <button
              key={label}
              type="button"
              class="chip"
              aria-pressed={JSON.stringify(figures) === JSON.stringify(recipe.figures)}
              onClick={() =>
                editRecipe({
                  figures,
                  steps: needsEpochs && !hasEpochs(steps) ? [...steps, epochsStep(events)] : steps,
                })
              }
            >
              {label}
            </button>
          ))}
        </div>
        <Scope />
        <details>
          <summary>The figures’ settings</summary>
          <Setting path="figures" label="Figures" />
        </details>
      </RecipeForm>
      <Sharing recipe={recipe} run={run} page="run" />
      <RunStatus run={run} />
      <ReportView run={run} />
    </div>
  );
}
