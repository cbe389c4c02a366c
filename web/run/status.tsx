import type { JSX } from 'preact';
import { formatCount, formatDuration } from '../figures/format.ts';
import './run.css';
import type { Run } from './run.ts';

function Working({ run }: { run: Run }): JSX.Element {
  const { stage = 'Starting', fraction, secondsLeft = null } = run.progress.value ?? {};
  return (
    <div class="run-line working">
      <span class="stage">{stage}</span>
      <progress aria-label="Progress" {...(fraction !== undefined && { value: fraction })} />
      {secondsLeft !== null && <span>{formatDuration(Math.max(1, secondsLeft))} left</span>}
      <button type="button" class="quiet" onClick={run.cancel}>
        {run.stopping.value ? 'Stop at once' : 'Cancel'}
      </button>
    </div>
  );
}

function outcomeOf(run: Run): string {
  const report = run.report.value;
  if (run.outdated) return 'The results below are those of the earlier settings or files.';
  if (!report) return '';
  return `${report.complete ? 'Computed on this device in' : 'Stopped after'} ${formatDuration(report.seconds)}, on ${formatCount(report.threads, 'thread')}.`;
}

/** Progress with Cancel, how the run ended, and what went wrong. */
export function RunStatus({ run }: { run: Run }): JSX.Element {
  const [running, problem] = [run.running.value, run.problem.value];
  const unfinished = problem?.code === 'internal' || run.report.value?.complete === false;
  return (
    <div class={running ? 'run-status running' : 'run-status'}>
      {problem && (
        <p class="fault" role="alert">
          {problem.message}
        </p>
      )}
      {running && <Working run={run} />}
      <div class={running ? 'visually-hidden' : 'run-line'}>
        <span role="status">{running ? '' : outcomeOf(run)}</span>
        {unfinished && !running && (
          <button type="button" class="quiet" onClick={() => void run.start()}>
            Run again
          </button>
        )}
      </div>
    </div>
  );
}
