import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Recipe } from '../../wasm/api/recipe.ts';
import { trainer } from '../engine/client.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { formatBytes, formatCount, formatDuration } from '../figures/format.ts';
import { files, isSimulated } from '../files/store.ts';
import type { StudyState } from '../study/study.tsx';
import { hrefOfTab } from '../study/tabs.tsx';
import { type Checkpoint, checkpointOf } from './checkpoints.ts';
import { pauseOf, train } from './training.ts';

export const ONE_WINDOW = 'grasp/event-windows';

/** A saved run that took longer than this isn't replaced without asking. */
const PRECIOUS_SECONDS = 120;

export const progressOf = ({ fraction }: Checkpoint): string =>
  fraction < 1 ? `${Math.floor(100 * fraction) || 'under 1'} % done` : 'finished';

function Estimate({ recipe }: { recipe: Recipe }): JSX.Element | null {
  const { value, problem } = useAnswer(
    () => trainer.call('estimateTraining', recipe),
    [JSON.stringify(recipe), files.value],
  );
  if (problem) return <p class="caution">{problem.message}</p>;
  return value ? (
    <p class="muted estimate">
      Training {value.runs > 1 ? `${value.runs} networks of ` : ''}
      {formatCount(value.parameters, 'parameter')} will take about {formatDuration(Math.max(1, value.seconds))} on this
      device and {formatBytes(value.bytes)} of memory. Reading the recordings and testing come on top.
    </p>
  ) : null;
}

function PauseButton({ run }: StudyState): JSX.Element {
  const paused = pauseOf(run);
  return (
    <div class="row">
      <button type="button" onClick={() => (paused.value = !paused.value)}>
        {paused.value ? 'Continue' : 'Pause'}
      </button>
      <span class="muted">Checkpoints are kept in this browser, so Cancel or a reload loses little.</span>
    </div>
  );
}

/** Train, pause and resume. `quick` recipes start by themselves on simulated data. */
export function TrainButtons({ quick, ...state }: StudyState & { quick: boolean }): JSX.Element {
  const { recipe, run, onChange } = state;
  const checkpoint = checkpointOf(recipe).value;
  const untouched = checkpoint === null && !run.running.value && !run.results.value && !run.problem.value;
  useEffect(() => {
    if (quick && untouched && files.value.every(isSimulated)) void train(run, recipe);
  }, [run, untouched]);
  if (run.running.value) return <PauseButton {...state} />;

  const fits = JSON.stringify(checkpoint?.recipe) === JSON.stringify(recipe);
  const resumable = checkpoint && fits && !run.report.value?.complete;
  const startAfresh = (): void => {
    const precious = checkpoint && checkpoint.seconds > PRECIOUS_SECONDS;
    if (!precious || confirm(`This replaces the saved run, which took ${formatDuration(checkpoint.seconds)}.`)) {
      void train(run, recipe);
    }
  };
  return (
    <div class="stack">
      <div class="row">
        {resumable && (
          <button type="button" class="primary" onClick={() => void train(run, recipe, checkpoint)}>
            {checkpoint.fraction < 1 ? `Resume (${progressOf(checkpoint)})` : 'Show the saved results'}
          </button>
        )}
        <button type="button" class={resumable ? undefined : 'primary'} onClick={startAfresh}>
          {checkpoint && fits ? 'Train afresh' : 'Train'}
        </button>
        {checkpoint && !fits && (
          <button
            type="button"
            class="quiet"
            onClick={() => {
              onChange(checkpoint.recipe);
            }}
          >
            Back to the saved run’s settings
          </button>
        )}
        {run.problem.value?.message.includes(ONE_WINDOW) && recipe.name !== ONE_WINDOW && (
          <a class="button" href={hrefOfTab(ONE_WINDOW)}>
            Use one short window
          </a>
        )}
      </div>
      {(run.outdated || !run.report.value?.complete) && <Estimate recipe={recipe} />}
    </div>
  );
}
