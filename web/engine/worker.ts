import { expose } from 'comlink';
import * as api from '../../wasm/api/browser.ts';
import type { LocalFile } from '../files/local-file.ts';
import { sourceFileOf } from './large-file.ts';
import { borrowThreads } from './thread-relay.ts';

export type Outcome<Value> = { value: Value } | { problem: api.Problem };

type Settings = Pick<api.RunOptions, 'saved' | 'checkpointSeconds'>;

borrowThreads();
const opening = api.openSession();
const runs = new Map<number, AbortController>();

/** A thrown error would lose its code, file and key on the way to the page. */
async function outcomeOf<Value>(work: (session: api.Session) => Value | Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { value: await work(await opening) };
  } catch (error) {
    return { problem: api.problemOf(error) };
  }
}

const service = {
  threads: () => outcomeOf((session) => session.threads),

  /** Gives the problems of the files that could not be added. */
  add: (files: LocalFile[], alone: boolean) =>
    outcomeOf(async (session) => {
      if (alone) session.remove();
      const problems: api.Problem[] = [];
      for (const { path, blob } of files) {
        await session
          .add([await sourceFileOf(path, blob)])
          .catch((error: unknown) => problems.push({ ...api.problemOf(error), file: path }));
      }
      return problems;
    }),

  /** Each file becomes a blob as soon as it is made, which lets the browser keep a large set on disk. */
  simulate: (layout: api.SimulatedLayout, options: api.SimulationOptions) =>
    outcomeOf((session) =>
      Array.from(api.simulate(session, layout, options), ({ path, bytes }) => ({
        path,
        blob: new Blob([bytes as BlobPart]),
      })),
    ),

  input: (path: string) => outcomeOf((session) => session.input(path)),

  call: (name: keyof typeof api, ...args: unknown[]) =>
    outcomeOf((session) => (api[name] as (session: api.Session, ...args: unknown[]) => unknown)(session, ...args)),

  run(
    id: number,
    recipe: api.Recipe,
    settings: Settings,
    onProgress?: api.RunOptions['onProgress'],
    onPartial?: api.RunOptions['onPartial'],
    onCheckpoint?: api.RunOptions['onCheckpoint'],
  ) {
    const controller = new AbortController();
    runs.set(id, controller);
    const options = { ...settings, signal: controller.signal, onProgress, onPartial, onCheckpoint };
    return outcomeOf((session) => session.run(recipe, options)).finally(() => runs.delete(id));
  },

  cancel(id: number) {
    runs.get(id)?.abort();
  },
};

export type Service = typeof service;

expose(service);
