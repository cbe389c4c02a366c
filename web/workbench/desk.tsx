import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Processed } from '../../wasm/api/explore.ts';
import type { Component } from '../../wasm/api/recipe.ts';
import { Analyses } from './analyses.tsx';
import { Components } from './components.tsx';
import { FilterResponse } from './filter-response.tsx';
import { OwnStudy } from './own-study.tsx';
import { Saving } from './saving.tsx';
import { StepList } from './step-list.tsx';
import { continuousSteps } from './steps.ts';
import { eventNames, useDescribed } from './use-described.ts';
import { EventRenaming, type Stage, StageChoice } from './view-choices.tsx';
import { Viewer } from './viewer/viewer.tsx';
import { work } from './work.ts';

const PANELS = { analyses: 'Analyse', components: 'Remove blinks with ICA', study: 'Your own study' };
type Panel = keyof typeof PANELS;

/** The steps, the traces and the analyses of one open recording. */
export function Desk({ source }: { source: Processed }): JSX.Element {
  const { steps } = work.value.recipe;
  const [stage, setStage] = useState<Stage>({ after: Infinity, compare: false });
  const [preview, setPreview] = useState<Component>();
  // An analysis reads the whole recording, so none starts until it is asked for.
  const [panel, setPanel] = useState<Panel>();

  const viewed = preview ? [...continuousSteps(steps), preview] : steps.slice(0, stage.after);
  const compares = viewed.length > 0 && (preview !== undefined || stage.compare);
  const { value: shown, problem } = useDescribed({ ...source, steps: viewed });
  const before = useDescribed(compares ? { ...source, steps: viewed.slice(0, -1) } : undefined).value;
  const events = shown ? eventNames(shown) : [];

  return (
    <div class="desk">
      <div class="stack desk-side">
        <StepList events={events} problem={problem} />
        {shown && <FilterResponse shown={shown} />}
        <Saving recording={{ ...source, steps }} />
      </div>
      <div class="stack desk-main">
        {problem && (
          <p class="fault" role="alert">
            {problem.message}
            {shown && ' The traces are those of the last steps that worked.'}
          </p>
        )}
        {shown && (
          <Viewer key={shown.recording.path} shown={shown} before={before}>
            <StageChoice steps={steps} stage={stage} onChange={setStage} />
            <EventRenaming shown={shown} />
          </Viewer>
        )}
        {shown?.info.warnings.map((warning) => (
          <p key={warning} class="muted">
            {warning}
          </p>
        ))}
        <div class="row panel-choice" role="group" aria-label="What next">
          {(Object.entries(PANELS) as [Panel, string][]).map(([name, label]) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === panel}
              onClick={() => setPanel(name === panel ? undefined : name)}
            >
              {label}
            </button>
          ))}
        </div>
        {panel === 'analyses' && <Analyses events={events} />}
        {panel === 'components' && (
          <Components
            key={source.path}
            recording={{ ...source, steps: continuousSteps(steps) }}
            onPreview={setPreview}
            onDone={() => setPanel(undefined)}
          />
        )}
        {panel === 'study' && <OwnStudy events={events} />}
      </div>
    </div>
  );
}
