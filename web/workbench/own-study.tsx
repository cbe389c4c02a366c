import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Recipe } from '../../wasm/api/recipe.ts';
import { ReportView } from '../blocks/blocks.tsx';
import { trainer } from '../engine/client.ts';
import { useForm } from '../forms/context.ts';
import { Editors } from '../forms/editor.tsx';
import { childrenOf } from '../forms/field.ts';
import { RecipeForm, Setting } from '../forms/recipe-form.tsx';
import { RunStatus, useRun } from '../run/use-run.ts';
import { Sharing } from '../study/sharing.tsx';
import { Scope } from './scope.tsx';
import { continuousSteps, epochsStep, hasEpochs, taskEvents } from './steps.ts';
import { edit, scopedRecipe, unscopedData, type Work, work } from './work.ts';

function startingPoints(events: string[]): Record<string, Recipe> {
  return {
    'Tell epochs apart': {
      format: 1,
      kind: 'decode',
      features: { type: 'spectral-power' },
      transforms: ['standardise'],
      model: { type: 'logistic' },
    },
    'Detect events as they happen': {
      format: 1,
      kind: 'detect',
      targets: taskEvents(events).map((name) => ({ name })),
    },
  };
}

/** The workbench's steps, in front of the study's own settings. */
function studyRecipe(current: Work, study: Recipe, events: string[]): Recipe {
  const { steps } = current.recipe;
  const withEpochs = hasEpochs(steps) ? steps : [...steps, epochsStep(events)];
  return {
    ...study,
    title: 'Your own study',
    data: scopedRecipe(current).data,
    steps: study.kind === 'decode' ? withEpochs : continuousSteps(steps),
  };
}

function KindSettings(): JSX.Element {
  const { root, schema } = useForm();
  return (
    <div class="side-by-side">
      <Editors fields={childrenOf(root, schema).filter(({ parameter }) => !schema.common.includes(parameter))} />
    </div>
  );
}

export function OwnStudy({ events }: { events: string[] }): JSX.Element {
  const points = Object.entries(startingPoints(events));
  const study = work.value.study ?? points[0]?.[1];
  const recipe = useMemo(() => study && studyRecipe(work.value, study, events), [work.value, events.join()]);
  const run = useRun(recipe, { manual: true, engine: trainer, id: 'own-study' });
  const change = ({ steps = [], data, ...own }: Recipe): void => {
    const { recipe: shared } = work.value;
    edit({
      study: own,
      recipe: { ...shared, data: unscopedData({ data }), ...(own.kind === 'decode' && { steps }) },
    });
  };
  return (
    <div class="stack">
      <div class="pair" role="group" aria-label="Kind of study">
        {points.map(([label, point]) => (
          <button
            key={label}
            type="button"
            class="chip"
            aria-pressed={point.kind === study?.kind}
            onClick={() => point.kind !== study?.kind && edit({ study: point })}
          >
            {label}
          </button>
        ))}
      </div>
      {recipe && (
        <RecipeForm recipe={recipe} problem={run.problem.value} onChange={change}>
          <Scope />
          <div class="classes">
            <Setting path="steps.epochs.classes" label="Classes" />
          </div>
          <KindSettings />
        </RecipeForm>
      )}
      <div class="row">
        <button type="button" class="primary" disabled={run.running.value} onClick={() => void run.start()}>
          Run the study
        </button>
      </div>
      {recipe && <Sharing recipe={recipe} run={run} page="run" />}
      <RunStatus run={run} />
      <ReportView run={run} />
    </div>
  );
}
