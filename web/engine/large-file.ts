import { fileFromBlob, type SourceFile } from '../../wasm/api/browser.ts';
import type { ReadOrder } from './reader-worker.ts';

const LARGE_BYTES = 2 ** 24;
const PIECE_BYTES = 2 ** 23;

type Reader = Omit<ReadOrder, 'range'> & { worker: Worker };

let starting: Promise<Reader | undefined> | undefined;

function startReader(): Promise<Reader | undefined> {
  const worker = new Worker(new URL('./reader-worker.ts', import.meta.url), { type: 'module' });
  const into = new Uint8Array(new SharedArrayBuffer(PIECE_BYTES));
  const outcome = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  // Chromium holds messages back until this thread has heard that the worker runs. Only an answer shows that it has.
  worker.postMessage('hello');
  return new Promise((resolve) => {
    worker.onmessage = () => {
      resolve({ worker, into, outcome });
    };
    worker.onerror = (event) => {
      event.preventDefault();
      resolve(undefined);
    };
  });
}

const IS_CHROMIUM = 'userAgentData' in navigator;

/**
 * Each synchronous read leaves a buffer that Chromium is slow to free, so one pass over a large file would hold
 * gigabytes. Such a file is streamed by a second worker instead, while the engine's sleeps.
 */
export async function sourceFileOf(path: string, blob: Blob): Promise<SourceFile> {
  const file = fileFromBlob(path, blob);
  const streams = IS_CHROMIUM && crossOriginIsolated && blob.size >= LARGE_BYTES;
  const reader = streams && (await (starting ??= startReader()));
  if (!reader) return file;
  const { worker, into, outcome } = reader;
  const read = (offset: number, target: Uint8Array): void => {
    for (let done = 0; done < target.length; done += PIECE_BYTES) {
      const range = blob.slice(offset + done, offset + Math.min(done + PIECE_BYTES, target.length));
      Atomics.store(outcome, 0, 0);
      worker.postMessage({ range, into, outcome } satisfies ReadOrder);
      while (Atomics.load(outcome, 0) === 0) Atomics.wait(outcome, 0, 0);
      if (Atomics.load(outcome, 0) < 0) throw new Error('it may have been changed or moved since it was opened.');
      target.set(into.subarray(0, range.size), done);
    }
  };
  return { ...file, read };
}
