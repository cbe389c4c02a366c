import { createHash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { type Hasher, loadEngine, MOST_THREADS, type SessionOptions } from './platform.ts';
import { Session } from './session.ts';

export * from './index.ts';
export * from './disk.ts';

function sha256(): Promise<Hasher> {
  const hash = createHash('sha256');
  return Promise.resolve({ update: (bytes) => hash.update(bytes), hex: () => hash.digest('hex') });
}

export async function openSession(options: SessionOptions = {}): Promise<Session> {
  const { threads = Math.min(availableParallelism(), MOST_THREADS), cacheBytes } = options;
  return new Session({ module: await loadEngine(threads), threads, sha256, breathe: () => setImmediate() }, cacheBytes);
}
