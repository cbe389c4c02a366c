import { type ReadonlySignal, signal } from '@preact/signals';
import { proxy, type Remote, wrap } from 'comlink';
import type * as Api from '../../wasm/api/browser.ts';
import { type Problem, SulcusError } from '../../wasm/api/errors.ts';
import type { ScalpMap } from '../figures/topomap.ts';
import type { LocalFile } from '../files/local-file.ts';
import { files } from '../files/store.ts';
import { lendThreads } from './thread-relay.ts';
import type { Outcome, Service } from './worker.ts';

type Exports = typeof Api;
/** The API's functions that take a session first, as they are called from the page. */
type Calls = {
  [Name in keyof Exports]: Exports[Name] extends (session: Api.Session, ...args: infer Args) => infer Result
    ? { args: Args; result: Awaited<Result> }
    : never;
};

export type Simulation = Api.SimulationOptions & { layout: Api.SimulatedLayout };

export type RunOptions = Omit<Api.RunOptions, 'signal'> & { signal?: AbortSignal };

const proxied = <Value>(value: Value): Value => (typeof value === 'function' ? proxy(value) : value);

interface Connection {
  terminate: () => void;
  remote: Remote<Service>;
  /** What has been handed to this worker, and when it will have it all. */
  files: LocalFile[];
  filesReady: Promise<void>;
  /** Ends each call that still waits for an answer. */
  waiting: Set<(error: SulcusError) => void>;
}

/** The engine in a worker, which starts at its first use and always sees the files of `source`. */
export class Engine {
  /** Of files that could not even be opened, such as a damaged zip. */
  readonly refusals = signal<Problem[]>([]);
  #connection: Connection | undefined;
  #lastRun = 0;

  constructor(readonly source: ReadonlySignal<LocalFile[]>) {}

  threads(): Promise<number> {
    return this.#ask((remote) => remote.threads());
  }

  simulate({ layout, ...options }: Simulation): Promise<LocalFile[]> {
    return this.#ask((remote) => remote.simulate(layout, options));
  }

  /** The size and hash of one of the files. */
  input(path: string): Promise<Api.Input> {
    return this.#ask((remote) => remote.input(path));
  }

  /** Calls a function of the API on the worker's session. Arguments that are functions are called back. */
  call<Name extends keyof Calls>(name: Name, ...args: Calls[Name]['args']): Promise<Calls[Name]['result']> {
    return this.#ask((remote) => remote.call(name, ...args.map(proxied)));
  }

  run(
    recipe: Api.Recipe,
    { signal, onProgress, onPartial, onCheckpoint, ...settings }: RunOptions = {},
  ): Promise<Api.Report> {
    const id = ++this.#lastRun;
    return this.#ask((remote) => {
      const report = remote.run(id, recipe, settings, proxied(onProgress), proxied(onPartial), proxied(onCheckpoint));
      const cancel = (): void => void remote.cancel(id);
      signal?.addEventListener('abort', cancel);
      if (signal?.aborted) cancel();
      return report;
    });
  }

  /** Ends the worker and whatever it is doing. The next call starts another, with the same files. */
  replace(reason = 'The engine was stopped.'): void {
    this.#connection?.terminate();
    this.#connection?.waiting.forEach((fail) => {
      fail(new SulcusError('internal', reason));
    });
    this.#connection = undefined;
  }

  #connect(): Connection {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.onerror = () => {
      this.replace('The engine stopped unexpectedly. Your files and settings are kept, so you can try again.');
    };
    return {
      terminate: lendThreads(worker),
      remote: wrap<Service>(worker),
      files: [],
      filesReady: Promise.resolve(),
      waiting: new Set(),
    };
  }

  #sendFiles(connection: Connection): Promise<void> {
    const [had, wanted] = [connection.files, this.source.peek()];
    if (had !== wanted) {
      const alone = had.length === 0 || had.some((file, at) => file !== wanted[at]);
      connection.files = wanted;
      connection.filesReady = connection.filesReady.then(async () => {
        const outcome = await connection.remote.add(alone ? wanted : wanted.slice(had.length), alone);
        this.refusals.value = [...(alone ? [] : this.refusals.peek()), ...('value' in outcome ? outcome.value : [])];
      });
    }
    return connection.filesReady;
  }

  async #ask<Value>(question: (remote: Remote<Service>) => Promise<Outcome<Value>>): Promise<Value> {
    const connection = (this.#connection ??= this.#connect());
    const outcome = await new Promise<Outcome<Value>>((resolve, reject) => {
      connection.waiting.add(reject);
      void this.#sendFiles(connection)
        .then(() => question(connection.remote))
        .then(resolve, reject)
        .finally(() => connection.waiting.delete(reject));
    });
    if ('value' in outcome) return outcome.value;
    // After a fault of its own, the engine's memory can't be trusted.
    if (outcome.problem.code === 'internal') this.replace(outcome.problem.message);
    throw SulcusError.from(outcome.problem);
  }
}

export const engine = new Engine(files);
/** For long runs, so that the rest of the page never waits for them. */
export const trainer = new Engine(files);

export const scalpMap: ScalpMap = (sensors, values, size) => engine.call('scalpMap', sensors, values, size);
