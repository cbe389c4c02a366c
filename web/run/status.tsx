import type { JSX } from 'preact';
import type { Progress } from '../../wasm/api/run.ts';
import { formatCount, formatDuration } from '../figures/format.ts';
import { Fault } from '../shell/fault.tsx';
import './run.css';
import type { Run } from './run.ts';

interface ProgressLineProps {
  progress?: Progress;
  onCancel: () => void;
  cancelText?: string;
}

export function ProgressLine({ progress, onCancel, cancelText = 'Cancel' }: ProgressLineProps): JSX.Element {
  const { stage = 'Starting', fraction = 0, secondsLeft = null } = progress ?? {};
  return (
    <div class="run-line working">
      <span class="stage">{stage}</span>
      <progress aria-label="Progress" value={fraction} />
      {secondsLeft !== null && <span>{formatDuration(Math.max(1, secondsLeft))} left</span>}
      <button type="button" class="quiet" onClick={onCancel}>
        {cancelText}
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

interface RunStatusProps {
  run: Run;
  /** What “Run again” does. Null where the page has its own way to go on. */
  again?: (() => unknown) | null;
}

/** Progress with Cancel, how the run ended, and what went wrong. */
export function RunStatus({ run, again = () => run.start() }: RunStatusProps): JSX.Element {
  const [running, problem] = [run.running.value, run.problem.value];
  const unfinished = problem?.code === 'internal' || run.report.value?.complete === false;
  return (
    <div class={running ? 'run-status running' : 'run-status'}>
      {problem && problem.code !== 'needs_answer' && <Fault>{problem.message}</Fault>}
      {running && (
        <ProgressLine
          progress={run.progress.value}
          onCancel={run.cancel}
          cancelText={run.stopping.value ? 'Stop at once' : undefined}
        />
      )}
      <div class={running ? 'visually-hidden' : 'run-line'}>
        <span role="status">{running ? '' : outcomeOf(run)}</span>
        {unfinished && !running && again && (
          <button type="button" class="quiet" onClick={() => void again()}>
            Run again
          </button>
        )}
      </div>
    </div>
  );
}
