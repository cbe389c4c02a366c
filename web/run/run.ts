import { batch, signal } from '@preact/signals';
import { type Problem, problemOf } from '../../wasm/api/errors.ts';
import type { Recipe } from '../../wasm/api/recipe.ts';
import type { Report, Results } from '../../wasm/api/report.ts';
import type { Progress } from '../../wasm/api/run.ts';
import type { Engine, RunOptions } from '../engine/client.ts';
import type { LocalFile } from '../files/local-file.ts';

export type StartOptions = Omit<RunOptions, 'signal'>;

/** A quick run is let finish before the next, so that results keep coming while a slider moves. */
const GRACE_MS = 350;
const PATIENCE_MS = 3000;

interface Job {
  recipe: Recipe;
  files: LocalFile[];
}

const isSame = (a: Job | undefined, b: Job): boolean =>
  a?.files === b.files && JSON.stringify(a.recipe) === JSON.stringify(b.recipe);

/** Runs one recipe at a time, and keeps the last good results while the next are on their way or have failed. */
export class Run {
  /** Those so far, or else the last good ones. */
  readonly results = signal<Results | undefined>(undefined);
  /** Set while `results` are those of a run that has ended. */
  readonly report = signal<Report | undefined>(undefined);
  readonly problem = signal<Problem | undefined>(undefined);
  readonly progress = signal<Progress | undefined>(undefined);
  readonly running = signal(false);
  readonly stopping = signal(false);
  recipe: Recipe | undefined;
  #controller = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();
  #began = 0;
  #latest: Job | undefined;
  #shown: Job | undefined;
  #lastGood: [Job, Report] | undefined;

  constructor(readonly engine: Engine) {}

  /** Whether the settings or the files have changed since `results` were computed. */
  get outdated(): boolean {
    return this.#shown !== undefined && this.recipe !== undefined && !isSame(this.#shown, this.#jobOf(this.recipe));
  }

  get secondsRunning(): number {
    return this.running.value ? (performance.now() - this.#began) / 1000 : 0;
  }

  /** The recipe that `results` are of. */
  get shownRecipe(): Recipe | undefined {
    return this.#shown?.recipe;
  }

  /** Runs `recipe`, after ending any earlier run. Gives nothing if it failed or was overtaken. */
  readonly start = (options: StartOptions = {}): Promise<Report | undefined> => {
    if (!this.recipe) return Promise.resolve(undefined);
    const job = (this.#latest = this.#jobOf(this.recipe));
    const earlier = this.#controller;
    setTimeout(() => {
      earlier.abort();
    }, GRACE_MS);
    const controller = (this.#controller = new AbortController());
    this.running.value = true;
    const ended = this.#queue.then(() =>
      job === this.#latest ? this.#perform(job, options, controller.signal) : undefined,
    );
    this.#queue = ended;
    return ended;
  };

  /** Starts, unless this very run has been made or is under way. */
  refresh(): void {
    if (this.recipe && !isSame(this.#latest, this.#jobOf(this.recipe))) void this.start();
  }

  /** Keeps what has finished. A second call ends a step that won't stop by itself. */
  readonly cancel = (): void => {
    if (this.stopping.value) this.engine.replace();
    this.stopping.value = this.running.value;
    this.#controller.abort();
  };

  /** Stops a run that nobody is watching any more. */
  abandon(): void {
    if (this.running.value) this.#latest = undefined;
    this.#controller.abort();
    this.running.value = false;
  }

  clear(): void {
    this.abandon();
    this.#latest = this.#shown = this.#lastGood = undefined;
    this.results.value = this.report.value = this.problem.value = undefined;
  }

  #jobOf(recipe: Recipe): Job {
    return { recipe, files: this.engine.source.value };
  }

  #show(job: Job, results: Results, report?: Report): void {
    this.#shown = job;
    if (report) this.#lastGood = [job, report];
    batch(() => {
      this.results.value = results;
      this.report.value = report;
      this.problem.value = undefined;
    });
  }

  #fail(problem: Problem): void {
    const [job, report] = this.#lastGood ?? [];
    if (job && report) this.#show(job, report, report);
    this.problem.value = problem;
  }

  async #perform(job: Job, options: StartOptions, signal: AbortSignal): Promise<Report | undefined> {
    this.#began = performance.now();
    const isWanted = (): boolean => job === this.#latest;
    const onProgress = (progress: Progress): unknown => {
      this.progress.value = progress;
      return options.onProgress?.(progress);
    };
    let blocks: Results['blocks'] = [];
    const onPartial = (results: Results): unknown => {
      ({ blocks } = results);
      // The first part of new results doesn't replace whole ones, unless the rest is slow to come.
      const isAsFull = results.blocks.length >= (this.results.value?.blocks.length ?? 0);
      if (isWanted() && (isAsFull || performance.now() - this.#began > PATIENCE_MS)) this.#show(job, results);
      return options.onPartial?.(results);
    };
    try {
      const report = await this.engine.run(job.recipe, { ...options, signal, onProgress, onPartial });
      // The last partial results are the report's own, and may have been drawn already.
      if (isWanted() || (report.complete && this.#latest)) this.#show(job, { ...report, blocks }, report);
      return isWanted() ? report : undefined;
    } catch (error) {
      if (isWanted()) this.#fail(problemOf(error));
      return undefined;
    } finally {
      batch(() => {
        this.progress.value = undefined;
        this.stopping.value = false;
        if (isWanted()) this.running.value = false;
      });
    }
  }
}
