import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Recipe } from '../../wasm/api/recipe.ts';
import { ReportView } from '../blocks/blocks.tsx';
import { trainer } from '../engine/client.ts';
import { useForm } from '../forms/context.ts';
import { Editor, Editors } from '../forms/editor.tsx';
import { childrenOf, labelOf } from '../forms/field.ts';
import { RecipeForm, Setting } from '../forms/recipe-form.tsx';
import { RunStatus, useRun } from '../run/use-run.ts';
import { Sharing } from '../study/sharing.tsx';
import { Choice } from './choice.tsx';
import type { Events } from './events.ts';
import { cleaningFor, omissions } from './in-front.ts';
import { Scope } from './scope.tsx';
import { hasEpochs } from './steps.ts';
import { edit, scopedRecipe, unscopedData, type Work, work } from './work.ts';

const DECODING: Recipe = {
  format: 1,
  kind: 'decode',
  features: { type: 'spectral-power' },
  transforms: ['standardise'],
  model: { type: 'logistic' },
};

function startingPoints(events: Events): Record<string, Recipe> {
  return {
    'Tell epochs apart': DECODING,
    'Detect events as they happen': {
      format: 1,
      kind: 'detect',
      targets: events.compared.map((name) => ({ name })),
    },
  };
}

/** The workbench's steps, in front of the study's own settings. */
function studyRecipe(current: Work, study: Recipe, events: Events): Recipe {
  const { steps } = current.recipe;
  const withEpochs = hasEpochs(steps) ? steps : [...steps, events.cut];
  return {
    ...study,
    title: 'Your own study',
    data: scopedRecipe(current).data,
    steps: study.kind === 'decode' ? withEpochs : cleaningFor(study, steps),
  };
}

const MAIN_SETTINGS = ['features', 'transforms', 'model', 'splits', 'split', 'scope'];

function StudySettings(): JSX.Element {
  const { root, schema } = useForm();
  const own = childrenOf(root, schema).filter(({ parameter }) => !schema.common.includes(parameter));
  const others = own.filter(({ key }) => !['targets', 'threshold'].includes(key) && !MAIN_SETTINGS.includes(key));
  return (
    <>
      <div class="side-by-side">
        <div class="settings">
          <Setting path="steps.epochs.classes" label="Events to tell apart" />
          <Setting path="steps.epochs.window" label="Window around each event" />
          <Setting path="steps.segments.label" label="What to tell apart" />
          <Setting path="targets" label="Events to detect" />
          <Setting path="threshold" />
        </div>
        {own
          .filter(({ key }) => MAIN_SETTINGS.includes(key))
          .map((field) => (
            <Editor key={field.key} field={field} label={field.parameter.family && labelOf(field.key)} />
          ))}
      </div>
      <Editors fields={others.map((field) => ({ ...field, parameter: { ...field.parameter, advanced: true } }))} />
    </>
  );
}

export function OwnStudy({ events }: { events: Events }): JSX.Element {
  const points = startingPoints(events);
  const study = work.value.study ?? DECODING;
  const recipe = useMemo(() => studyRecipe(work.value, study, events), [work.value, JSON.stringify(events)]);
  const run = useRun(recipe, { manual: true, engine: trainer, id: 'own-study' });
  const omitted = omissions(study, work.value.recipe.steps);
  const change = ({ steps = [], data, ...own }: Recipe): void => {
    const { recipe: shared } = work.value;
    edit({
      study: own,
      recipe: { ...shared, data: unscopedData({ data }), ...(own.kind === 'decode' && { steps }) },
    });
  };
  return (
    <div class="stack">
      <RecipeForm recipe={recipe} events={events.names} problem={run.problem.value} onChange={change}>
        <Choice
          label="Question"
          options={points}
          isChosen={({ kind }) => kind === study.kind}
          onChoose={(point) => point.kind !== study.kind && edit({ study: point })}
        />
        <Scope />
        {omitted && <p class="caution">{omitted}</p>}
        <StudySettings />
      </RecipeForm>
      <div class="row">
        <button type="button" class="primary" disabled={run.running.value} onClick={() => void run.start()}>
          Run the study
        </button>
      </div>
      <div class="run-tools">
        <RunStatus run={run} />
        <Sharing recipe={recipe} run={run} page="run" />
      </div>
      <ReportView run={run} />
    </div>
  );
}
