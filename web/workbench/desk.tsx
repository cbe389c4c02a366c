import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Problem } from '../../wasm/api/errors.ts';
import type { Processed } from '../../wasm/api/explore.ts';
import type { Component } from '../../wasm/api/recipe.ts';
import { engine } from '../engine/client.ts';
import { Fault } from '../shell/fault.tsx';
import { Analyses } from './analyses.tsx';
import { Components, type Preview } from './components.tsx';
import { eventsOf } from './events.ts';
import { OwnStudy } from './own-study.tsx';
import { Saving } from './saving.tsx';
import { StepList } from './step-list.tsx';
import { continuousSteps } from './steps.ts';
import { useDescribed } from './use-described.ts';
import { EventRenaming, type Stage, StageChoice } from './view-choices.tsx';
import { Viewer } from './viewer/viewer.tsx';
import { Waiting } from './waiting.tsx';
import { work } from './work.ts';

const PANELS = { analyses: 'Analyse', components: 'Remove blinks with ICA', study: 'Your own study' };
type Panel = keyof typeof PANELS;

function PanelChoice({ panel, onChange }: { panel?: Panel; onChange: (panel?: Panel) => void }): JSX.Element {
  return (
    <div class="row" role="group" aria-label="What next">
      {(Object.entries(PANELS) as [Panel, string][]).map(([name, label]) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === panel}
          onClick={() => onChange(name === panel ? undefined : name)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

/** The recording after `steps`. If they fail, it is after the last ones that worked, or else as recorded. */
function useShown(source: Processed, steps: Component[], attempt: number) {
  const { value, problem, pending, opening } = useDescribed({ ...source, steps }, attempt);
  const isOwn = value?.recording.path === source.path;
  const plain = useDescribed(problem && !isOwn ? source : undefined).value;
  const shown = opening?.glance ?? (isOwn || !problem ? value : plain);
  return { shown, problem: pending ? undefined : problem, pending, opening };
}

/** How far the viewer follows the steps. A cancelled step stays in the list, and is tried again at the next change. */
function useStage(steps: Component[]) {
  const [chosen, choose] = useState<Stage>({ after: Infinity, compare: false });
  const [stop, setStop] = useState<{ steps?: Component[]; after: number; count: number }>({ after: 0, count: 0 });
  const cancelled = stop.steps === steps;
  return {
    stage: cancelled ? { ...chosen, after: stop.after } : chosen,
    cancelled,
    attempt: stop.count,
    setStage: (stage: Stage): void => {
      setStop({ ...stop, steps: undefined });
      choose(stage);
    },
    /** A step such as ICA can't be interrupted, so its engine is replaced. */
    cancel: (done: Component[]): void => {
      engine.replace('Cancelled.');
      const after = [...steps, null].findIndex((step, at) => JSON.stringify(step) !== JSON.stringify(done[at]));
      setStop({ steps, after, count: stop.count + 1 });
    },
  };
}

/** The steps, the traces and the analyses of one open recording. */
export function Desk({ source }: { source: Processed }): JSX.Element {
  const { steps } = work.value.recipe;
  const { stage, setStage, cancelled, cancel, attempt } = useStage(steps);
  const [preview, setPreview] = useState<Preview>();
  // An analysis reads the whole recording, so none starts until it is asked for.
  const [panel, setPanel] = useState<Panel>();
  const [runProblem, setRunProblem] = useState<Problem>();

  const viewed = preview ? [...continuousSteps(steps), preview.step] : steps.slice(0, stage.after);
  const compares = viewed.length > 0 && (preview !== undefined || stage.compare);
  const { shown, problem, pending, opening } = useShown(source, viewed, attempt);
  const before = useDescribed(compares ? { ...source, steps: viewed.slice(0, -1) } : undefined, attempt).value;
  const events = useMemo(() => eventsOf(shown?.info), [shown]);
  const done = (shown?.recording.path === source.path && shown.recording.steps) || [];

  return (
    <div class="desk">
      <div class="stack desk-side">
        <StepList source={source} events={events} problem={problem ?? runProblem} />
        <Saving recording={{ ...source, steps }} />
      </div>
      <div class="stack desk-view">
        {opening && (
          <Waiting share={opening.share}>
            {`Finding the events and gaps…${viewed.length > 0 ? ' Until then, the traces are as recorded.' : ''}`}
          </Waiting>
        )}
        {pending && !opening && (
          <Waiting onCancel={viewed.length > 0 ? () => cancel(done) : undefined}>
            {viewed.length > 0 ? 'Applying the steps…' : 'Reading the recording…'}
          </Waiting>
        )}
        {shown && (
          <Viewer key={shown.recording.path} shown={shown} before={before} wantedChannel={preview?.channel}>
            {preview ? (
              <p class="muted">A preview without the ticked components. The signal as it is now is in amber.</p>
            ) : (
              <StageChoice steps={steps} stage={stage} onChange={setStage} />
            )}
            <EventRenaming names={events.names} />
          </Viewer>
        )}
        {problem && (
          <Fault>
            {problem.message}
            {shown && ' The traces are those of the last steps that worked.'}
          </Fault>
        )}
        {cancelled && stage.after < steps.length && (
          <p class="caution" role="status">
            Cancelled, so the traces stop short of step {stage.after + 1}. Change or remove it, or choose it under Show.
          </p>
        )}
        <ul class="muted remarks" aria-label="What the file and the steps report">
          {shown?.info.warnings.map((warning, at) => (
            <li key={at}>{warning}</li>
          ))}
        </ul>
      </div>
      <div class="stack desk-panels">
        <PanelChoice panel={panel} onChange={setPanel} />
        {panel === 'analyses' && <Analyses events={events} onProblem={setRunProblem} />}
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
