import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Timed } from './timing.ts';

const ARRAY_TYPES = { uint8: Uint8Array, int32: Int32Array, float32: Float32Array, float64: Float64Array };

interface StoredArray {
  arrayFile: string;
  dtype: keyof typeof ARRAY_TYPES;
  shape: number[];
}

/** One Python process for all peers, so that imports are paid once and never timed. */
export class PythonPeers {
  readonly #process;
  readonly #lines;
  #arrays = 0;

  constructor(
    threads: number,
    readonly folder: string,
  ) {
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('OPENBLAS_'));
    const limits = ['OMP', 'OPENBLAS', 'MKL'].map((library) => [`${library}_NUM_THREADS`, String(threads)] as const);
    this.#process = spawn(process.env.SULCUS_PYTHON ?? 'python3', ['bench/peers/serve.py', folder], {
      env: Object.fromEntries([...inherited, ...limits]),
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    this.#lines = createInterface(this.#process.stdout)[Symbol.asyncIterator]();
  }

  async prepare(peer: string, input: object): Promise<void> {
    await this.#ask({ peer, input });
  }

  /** Python times the call itself. */
  run(withResult: boolean): Promise<Timed<unknown>> {
    return this.#ask({ withResult });
  }

  close(): void {
    this.#process.stdin.end();
  }

  async #ask(message: object): Promise<Timed<unknown>> {
    this.#process.stdin.write(`${JSON.stringify(message, (_, value: unknown) => this.#stored(value))}\n`);
    const line = await this.#lines.next();
    if (line.done) throw new Error('The Python peer stopped.');
    const reply = JSON.parse(line.value, (_, value: unknown) => loaded(value)) as Timed<unknown> | { error: string };
    if ('error' in reply) throw new Error(reply.error);
    return reply;
  }

  #stored(value: unknown): unknown {
    const { data, shape = [-1] } = (ArrayBuffer.isView(value) ? { data: value } : (value ?? {})) as {
      data?: unknown;
      shape?: number[];
    };
    const dtype = Object.entries(ARRAY_TYPES).find(([, Type]) => data instanceof Type)?.[0];
    if (dtype === undefined) return value;
    const arrayFile = join(this.folder, `input-${String(this.#arrays++)}`);
    writeFileSync(arrayFile, data as Uint8Array);
    return { arrayFile, dtype, shape };
  }
}

function loaded(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || !('arrayFile' in value)) return value;
  const { arrayFile, dtype, shape } = value as StoredArray;
  return { data: new ARRAY_TYPES[dtype](new Uint8Array(readFileSync(arrayFile)).buffer), shape };
}
