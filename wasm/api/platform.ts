import type { EngineModule } from './engine-module.d.ts';

export interface Hasher {
  update(bytes: Uint8Array): void;
  hex(): string;
}

/** What differs between Node and a browser. */
export interface Platform {
  module: EngineModule;
  threads: number;
  sha256(): Promise<Hasher>;
  /** Lets waiting messages and signals in. */
  breathe(): Promise<void>;
}

export interface SessionOptions {
  /** By default, one for each core. With 1, the build without threads is used. */
  threads?: number;
  /** How much of its steps' results the session keeps. */
  cacheBytes?: number;
}

export const MOST_THREADS = 64;

export async function loadEngine(threads: number): Promise<EngineModule> {
  if (!Number.isInteger(threads) || threads < 1 || threads > MOST_THREADS) {
    throw new RangeError(`The number of threads must be a whole number from 1 to ${String(MOST_THREADS)}.`);
  }
  const build = await (threads > 1 ? import('#engine/threads') : import('#engine/single'));
  return build.default({ helperThreads: threads - 1 });
}
