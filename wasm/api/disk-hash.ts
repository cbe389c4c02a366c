import { Worker } from 'node:worker_threads';

type Answer = { hash: string } | { failure: string };

/** It runs as the worker's source, so it can refer to nothing else in this file. */
function hashEachInTurn(): void {
  const { createHash } = process.getBuiltinModule('node:crypto');
  const { closeSync, openSync, readSync } = process.getBuiltinModule('node:fs');
  const { parentPort } = process.getBuiltinModule('node:worker_threads');
  const chunk = new Uint8Array(2 ** 18);
  parentPort?.on('message', (location: string) => {
    let file: number | undefined;
    try {
      file = openSync(location, 'r');
      const hash = createHash('sha256');
      for (let count; (count = readSync(file, chunk)) > 0;) hash.update(chunk.subarray(0, count));
      parentPort.postMessage({ hash: hash.digest('hex') } satisfies Answer);
    } catch (error) {
      parentPort.postMessage({ failure: (error as Error).message } satisfies Answer);
    } finally {
      if (file !== undefined) closeSync(file);
    }
  });
}

let worker: Worker | undefined;
const waiting: ((answer: Answer) => void)[] = [];

function startWorker(): Worker {
  const started = new Worker(`(${hashEachInTurn.toString()})()`, { eval: true, execArgv: [] });
  started.on('message', (answer: Answer) => {
    waiting.shift()?.(answer);
    if (waiting.length === 0) started.unref();
  });
  return started.on('error', ({ message }) => {
    worker = undefined;
    for (const tell of waiting.splice(0)) tell({ failure: message });
  });
}

/** A file's SHA-256, from a thread of its own. WebCrypto would have this thread read and copy the whole file first. */
export async function hashOnDisk(location: string): Promise<string> {
  worker ??= startWorker();
  worker.ref();
  worker.postMessage(location);
  const answer = await new Promise<Answer>((resolve) => waiting.push(resolve));
  if ('failure' in answer) throw new Error(answer.failure);
  return answer.hash;
}
