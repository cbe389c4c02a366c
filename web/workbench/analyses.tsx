import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { Problem } from '../../wasm/api/errors.ts';
import type { Component } from '../../wasm/api/recipe.ts';
import { ReportView } from '../blocks/blocks.tsx';
import { useForm } from '../forms/context.ts';
import { listOf, objectOf } from '../forms/field.ts';
import { RecipeForm, Setting } from '../forms/recipe-form.tsx';
import { RunStatus, useRun } from '../run/use-run.ts';
import { Sharing } from '../study/sharing.tsx';
import { Choice } from './choice.tsx';
import type { Events } from './events.ts';
import { Scope } from './scope.tsx';
import { hasEpochs } from './steps.ts';
import { editRecipe, scopedRecipe, unscopedData, work } from './work.ts';

interface Analysis {
  figures: Component[];
  needs?: 'epochs' | 'baseline';
}

const ANALYSES: Record<string, Analysis> = {
  Spectrum: { figures: [{ type: 'spectrum' }, { type: 'band-maps' }] },
  'Spectrum by run': {
    figures: [
      { type: 'spectrum', by: 'run' },
      { type: 'band-maps', by: 'run' },
    ],
  },
  'Evoked response': { figures: [{ type: 'evoked' }, { type: 'butterfly' }], needs: 'baseline' },
  'Time-frequency': { figures: [{ type: 'time-frequency' }], needs: 'epochs' },
  'ERD/ERS maps': { figures: [{ type: 'erd-maps' }], needs: 'epochs' },
  Contrast: { figures: [{ type: 'contrast' }], needs: 'epochs' },
  'Feature table': { figures: [{ type: 'feature-table' }], needs: 'epochs' },
  'Dropped epochs': { figures: [{ type: 'drop-log' }], needs: 'epochs' },
};

/** The same, whatever has been set in them since. */
const outline = (figures: Component[]): string => figures.map(({ type, by }) => `${type} ${by === 'run'}`).join();

function stepsFor({ needs }: Analysis, steps: Component[], events: Events): Component[] {
  const cut = needs && !hasEpochs(steps) ? [...steps, events.cut] : steps;
  const start = listOf<number>(cut.find(({ type }) => type === 'epochs')?.window)[0] ?? 0;
  const lacksBaseline = needs === 'baseline' && start <= -0.2 && cut.every(({ type }) => type !== 'baseline');
  return lacksBaseline ? [...cut, { type: 'baseline' }] : cut;
}

function FigureSettings(): JSX.Element {
  return (
    <details class="figure-settings" open={useForm().problem?.key.startsWith('figures') || undefined}>
      <summary>Channels, frequencies and other settings</summary>
      <Setting path="figures" label="Figures" />
    </details>
  );
}

interface AnalysesProps {
  events: Events;
  /** A step may work on the recording on view and fail on another, which the list of steps should show. */
  onProblem: (problem?: Problem) => void;
}

export function Analyses({ events, onProblem }: AnalysesProps): JSX.Element {
  const recipe = useMemo(() => scopedRecipe(work.value), [work.value]);
  const run = useRun(recipe);
  const problem = run.problem.value;
  useEffect(() => {
    onProblem(problem);
    return () => onProblem(undefined);
  }, [problem]);
  const chosen = outline(listOf(recipe.figures).map(objectOf) as Component[]);
  return (
    <div class="stack">
      <RecipeForm
        recipe={recipe}
        problem={problem}
        onChange={(changed) => editRecipe({ ...changed, data: unscopedData(changed) })}
      >
        <Choice
          label="Analysis"
          options={ANALYSES}
          isChosen={({ figures }) => outline(figures) === chosen}
          onChoose={(analysis) =>
            editRecipe({ figures: analysis.figures, steps: stepsFor(analysis, work.value.recipe.steps, events) })
          }
        />
        <Scope />
        {events.names.length === 0 && hasEpochs(work.value.recipe.steps) && (
          <p class="muted">
            This recording has no events, so it is cut into equal pieces. To compare conditions, remove that step and
            add events in the traces.
          </p>
        )}
        <FigureSettings />
      </RecipeForm>
      <div class="run-tools">
        <RunStatus run={run} />
        <Sharing recipe={recipe} run={run} page="run" />
      </div>
      <ReportView run={run} />
    </div>
  );
}
