import type { ComponentChildren, JSX } from 'preact';
import { builtInRecipes } from '../../wasm/api/built-in.ts';
import type { DataSettings, Recipe } from '../../wasm/api/recipe.ts';
import { ReportView } from '../blocks/blocks.tsx';
import { Paragraphs } from '../blocks/note.tsx';
import type { Engine, Simulation } from '../engine/client.ts';
import { DropZone } from '../files/drop-zone.tsx';
import { Found } from '../files/found.tsx';
import { files } from '../files/store.ts';
import { Received } from '../links/received.tsx';
import { hrefOfLink, useLink } from '../links/use-link.ts';
import { PredictPanel } from '../predict/panel.tsx';
import { type Run, RunStatus, useRun } from '../run/use-run.ts';
import { Fault } from '../shell/fault.tsx';
import { hrefOf, navigate, route } from '../shell/router.ts';
import { useTitle } from '../shell/title.ts';
import { Controls } from './controls.tsx';
import { Counterpart } from './counterpart.tsx';
import { SettingsPanel } from './settings-panel.tsx';
import { Sharing } from './sharing.tsx';
import './study.css';
import { idOfTab, type StudyTab, Tabs } from './tabs.tsx';

export interface StudyState {
  recipe: Recipe;
  run: Run;
  onChange: (recipe: Recipe) => void;
}

interface StudyProps {
  label: string;
  /** The first is shown unless the address names another. */
  recipes: [StudyTab, ...StudyTab[]];
  simulation?: Simulation;
  /** Where the real files are. */
  sources?: ComponentChildren;
  settings?: (recipe: Recipe) => ComponentChildren;
  /** Waits for a click, instead of running at each change. */
  manual?: boolean;
  engine?: Engine;
  /** In place of the Run button. */
  actions?: (state: StudyState) => ComponentChildren;
  /** Panels that follow the finding. */
  children?: (state: StudyState) => ComponentChildren;
}

function About({ recipe: { about = [] } }: { recipe: Recipe }): JSX.Element | null {
  return about.length === 0 ? null : (
    <section class="report-section">
      <h2>About this study</h2>
      {about.map(({ title, text }) => (
        <div key={title} class="prose">
          <h3>{title}</h3>
          <Paragraphs text={text} />
        </div>
      ))}
    </section>
  );
}

function RunButton({ run }: StudyState): JSX.Element {
  return (
    <div>
      <button type="button" class="primary" disabled={run.running.value} onClick={() => void run.start()}>
        Run the analysis
      </button>
    </div>
  );
}

const hasFinding = ({ results }: Run): boolean => results.value?.blocks.some(({ id }) => id === 'headline') ?? false;

function Findings({ state, children }: { state: StudyState; children: ComponentChildren }): JSX.Element {
  const { recipe, run } = state;
  const decodes = recipe.kind === 'decode';
  const predicts = decodes && (!run.running.value || hasFinding(run));
  return (
    <ReportView
      run={run}
      leads={{ controls: decodes && <Controls {...state} /> }}
      after={{ headline: children, controls: predicts && <PredictPanel key={recipe.name} run={run} /> }}
    />
  );
}

/** A page that reads like a short paper. Its recipe lives in the address, so back and forward undo and redo. */
export function Study(props: StudyProps): JSX.Element {
  const { label, recipes, sources, settings, engine, actions, children } = props;
  const { page, query } = route.value;
  const link = useLink(recipes[0].name);
  const { recipe } = link;
  const tab = recipes.find(({ name, kin = [] }) => [name, ...kin].includes(recipe.name ?? ''));
  const beside = recipes.find(({ name }) => name === tab?.beside);
  const manual = tab?.manual ?? props.manual;
  const run = useRun(recipe, { manual, engine, id: idOfTab(recipe.name) });
  const onChange = (changed: Recipe): void => {
    navigate(hrefOfLink(page, { recipe: changed }));
  };
  const state = { recipe, run, onChange };
  const hasFiles = files.value.length > 0;
  const resetHref =
    query.has('link') && builtInRecipes.includes(recipe.name ?? '')
      ? hrefOf(page, { recipe: recipe.name ?? '' })
      : undefined;
  const title = recipe.title || 'An analysis';
  useTitle(title);

  return (
    <article class="study">
      <header class="page-head">
        <p class="eyebrow">{label}</p>
        <h1>{title}</h1>
        {recipe.question && <p class="lede">{recipe.question}</p>}
      </header>
      <div class="study-bar">{recipes.length > 1 && <Tabs tabs={recipes} current={tab?.name} />}</div>
      <div class="study-data stack">
        {link.problem && <Fault>{link.problem.message} What follows is not what the link holds.</Fault>}
        <Received link={link} report={run.outdated ? undefined : run.report.value} />
        {hasFiles ? (
          <Found
            reading={recipe.data?.reading}
            problems={run.results.value?.problems}
            onChange={(reading) => {
              onChange({ ...recipe, data: { ...recipe.data, reading: reading as DataSettings['reading'] } });
            }}
          />
        ) : (
          <DropZone simulation={tab?.simulation ?? props.simulation}>{sources}</DropZone>
        )}
      </div>
      <SettingsPanel recipe={recipe} onChange={onChange} problem={run.problem.value} resetHref={resetHref}>
        {settings?.(recipe)}
      </SettingsPanel>
      <div class="study-body stack">
        {hasFiles && (actions ? actions(state) : manual && <RunButton {...state} />)}
        <Sharing recipe={recipe} run={run} />
        {hasFiles && <RunStatus run={run} again={actions ? null : undefined} />}
        <Findings state={state}>
          {beside && hasFinding(run) && <Counterpart key={beside.name} tab={beside} engine={engine} />}
          {hasFiles && children?.(state)}
        </Findings>
        <About recipe={recipe} />
      </div>
    </article>
  );
}
