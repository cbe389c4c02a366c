import type { Engine } from './engine-module.d.ts';
import { type Problem, problemOf, SulcusError } from './errors.ts';
import { createHost, unwrap } from './host.ts';
import { fromRaw, type NdArray, toRaw, type TypedArray } from './nd-array.ts';
import type { Platform } from './platform.ts';
import type { Recipe } from './recipe.ts';
import type { Input, Report } from './report.ts';
import { run, type RunOptions } from './run.ts';
import { chunksOf, type SourceFile } from './source-file.ts';

const DEFAULT_CACHE_BYTES = 96 * 2 ** 20;

export interface Reply<Value, Arrays> {
  value: Value;
  arrays: Arrays;
}

/** C++ can't catch a JavaScript exception, so a callback hands it over as its result. */
function returningErrors<Args extends unknown[]>(callback: (...args: Args) => unknown, context: string) {
  return (...args: Args): unknown => {
    try {
      return callback(...args);
    } catch (error) {
      return new Error(context + problemOf(error).message);
    }
  };
}

/** An engine with its open files, and its cache of what it has computed from them. */
export class Session {
  #engine: Engine | undefined;
  readonly #files = new Map<string, { file: SourceFile; sha256?: Promise<string> }>();

  constructor(
    readonly platform: Platform,
    cacheBytes = DEFAULT_CACHE_BYTES,
  ) {
    const host = Object.entries(createHost()).map(([name, method]) => [name, returningErrors(method, '')] as const);
    this.#engine = new platform.module.Engine(Object.fromEntries(host), platform.threads, cacheBytes);
  }

  get threads(): number {
    return this.platform.threads;
  }

  get files(): SourceFile[] {
    return [...this.#files.values()].map(({ file }) => file);
  }

  /** The size of the engine's memory, which never shrinks. */
  get memoryBytes(): number {
    return this.platform.module.HEAPU8.length;
  }

  get #open(): Engine {
    if (!this.#engine) throw new SulcusError('mismatch', 'The session has been closed.');
    return this.#engine;
  }

  /** A file replaces one of the same path. */
  async add(files: SourceFile[]): Promise<void> {
    for (const file of await unwrap(files)) {
      this.#files.set(file.path, { file });
      const read = returningErrors(file.read.bind(file), `${file.path} can't be read: `);
      this.#open.add(file.path, file.size, file.callCost ?? 2 ** 16, read);
    }
  }

  /** Without paths, all files. */
  remove(paths: string[] = [...this.#files.keys()]): void {
    for (const path of paths) {
      this.#files.delete(path);
      this.#open.remove(path);
    }
  }

  /** `recipe` may be a built-in one's name. */
  run(recipe: Recipe | string, options: RunOptions = {}): Promise<Report> {
    return run(this, recipe, options);
  }

  /** Calls one of the core's requests. Arrays are copied both ways. Prefer the typed functions built on this. */
  request<Value = null, Arrays = Record<string, NdArray>>(
    name: string,
    args: object = {},
    arrays: Record<string, NdArray | TypedArray> = {},
  ): Reply<Value, Arrays> {
    const raw = Object.entries(arrays).map(([key, array]) => toRaw(key, array));
    const reply = this.#open.request(name, JSON.stringify(args), raw);
    const outcome = JSON.parse(new TextDecoder().decode(reply.json)) as { value: Value } | { error: Problem };
    if ('error' in outcome) throw SulcusError.from(outcome.error);
    const named = reply.arrays.map((array) => [array.name, fromRaw(array)] as const);
    return { value: outcome.value, arrays: Object.fromEntries(named) as Arrays };
  }

  /** Frees a job, a stream or a model that a request has kept. */
  release(handle: number): void {
    if (this.#engine) this.request('release', { handle });
  }

  /** An open file's size and hash. It is hashed once. */
  async input(path: string): Promise<Input> {
    const entry = this.#files.get(path);
    if (!entry) throw new SulcusError('missing_file', `${path} has been removed.`, path);
    entry.sha256 ??= entry.file.sha256?.() ?? this.#hash(entry.file);
    return { path, bytes: entry.file.size, sha256: await entry.sha256 };
  }

  /** Starts on those of these files that can be hashed in the background. `input` reports any failure. */
  hashAhead(paths: string[]): void {
    for (const path of paths) if (this.#files.get(path)?.file.sha256) this.input(path).catch(() => undefined);
  }

  async #hash(file: SourceFile): Promise<string> {
    const hasher = await this.platform.sha256();
    for (const chunk of chunksOf(file)) {
      hasher.update(chunk);
      await this.platform.breathe();
    }
    return hasher.hex();
  }

  /** Ends its threads. */
  close(): void {
    this.platform.module.PThread?.terminateAllThreads();
    this.#engine = undefined;
    this.#files.clear();
  }
}
