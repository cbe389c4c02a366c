import manifest from '../../package.json' with { type: 'json' };
import { resolveRecipe } from './built-in.ts';
import { digestOf } from './digest.ts';
import type { NdArray } from './nd-array.ts';
import type { Recipe } from './recipe.ts';
import { type Input, type Report, REPORT_FORMAT, type Results } from './report.ts';
import type { Session } from './session.ts';

export const VERSION: string = manifest.version;

export interface Progress {
  stage: string;
  fraction: number;
  /** Null until it can be told. */
  secondsLeft: number | null;
}

export interface RunOptions {
  /** Cancels between two slices of work. The run then gives what has finished, with `complete` false. */
  signal?: Pick<AbortSignal, 'aborted'>;
  /** The run waits for a promise that this returns, which is how to pause it. */
  onProgress?: (progress: Progress) => unknown;
  /** Gets the results so far now and then, and the last ones before the inputs are hashed. */
  onPartial?: (results: Results) => unknown;
  /** A checkpoint to resume from. */
  saved?: Uint8Array;
  /** Gets the model as a safetensors file: every `checkpointSeconds`, on cancelling and at the end. */
  onCheckpoint?: (saved: Uint8Array) => unknown;
  checkpointSeconds?: number;
}

const now = (): number => performance.now() / 1000;

/** Does `work` when called, but at most every so often, and for at most a tenth of the time. */
function throttled(seconds: number, work: () => void | Promise<void>): () => Promise<void> {
  let due = now() + seconds;
  return async () => {
    const start = now();
    if (start < due) return;
    await work();
    due = now() + Math.max(seconds, 10 * (now() - start));
  };
}

/** Tells the time left from the work since progress first showed, so that neither a pause nor a resume misleads it. */
function paceKeeper(): (fraction: number, seconds: number) => number | null {
  let first = 0;
  let worked = 0;
  return (fraction, seconds) => {
    if (first > 0) worked += seconds;
    else first = fraction;
    return worked > 0.5 && fraction > first ? ((1 - fraction) * worked) / (fraction - first) : null;
  };
}

const inputsOf = (session: Session, job: number): string[] => session.request<string[]>('job/inputs', { job }).value;

/** Advances a job until it is done, which gives true, or cancelled. */
async function drive(session: Session, job: number, options: RunOptions): Promise<boolean> {
  const { signal, onProgress, onPartial, onCheckpoint, checkpointSeconds = 20 } = options;
  const checkpoint = async (): Promise<void> => {
    if (!onCheckpoint) return;
    const { saved } = session.request<null, { saved?: NdArray<Uint8Array> }>('job/save', { job }).arrays;
    if (saved) await onCheckpoint(saved.data);
  };
  const checkpointIfDue = throttled(checkpointSeconds, checkpoint);
  const showIfDue = throttled(0.7, async () => {
    await onPartial?.(session.request<Results>('job/results', { job }).value);
  });
  const hashIfDue = throttled(0, () => session.hashAhead(inputsOf(session, job)));
  const secondsLeft = paceKeeper();

  let done = false;
  while (!done && !signal?.aborted) {
    const start = now();
    const slice = session.request<{ stage: string; fraction: number; done: boolean }>('job/advance', { job }).value;
    done = slice.done;
    await onProgress?.({
      stage: slice.stage,
      fraction: slice.fraction,
      secondsLeft: secondsLeft(slice.fraction, now() - start),
    });
    if (!done) {
      await hashIfDue();
      await showIfDue();
      await checkpointIfDue();
      await session.platform.breathe();
    }
  }
  await checkpoint();
  return done;
}

export async function run(session: Session, wanted: Recipe | string, options: RunOptions): Promise<Report> {
  const start = now();
  const { job, recipe } = session.request<{ job: number; recipe: Recipe }>(
    'job/start',
    { recipe: resolveRecipe(wanted) },
    options.saved && { saved: options.saved },
  ).value;
  try {
    const complete = await drive(session, job, options);
    const results = session.request<Results>('job/results', { job }).value;
    await options.onPartial?.(results);
    const inputs: Input[] = [];
    for (const path of inputsOf(session, job)) inputs.push(await session.input(path));
    const digest = await digestOf(session, results);
    const about = { format: REPORT_FORMAT, version: VERSION, digest, complete, seconds: now() - start };
    return { ...about, threads: session.threads, ...results, recipe, inputs };
  } finally {
    session.release(job);
  }
}
