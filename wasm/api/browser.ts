import { createSHA256 } from 'hash-wasm';
import { type Hasher, loadEngine, MOST_THREADS, type Platform, type SessionOptions } from './platform.ts';
import { Session } from './session.ts';
import type { SourceFile } from './source-file.ts';

export * from './index.ts';

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** WebCrypto hashes on another thread, but needs the whole file in memory. */
const LARGEST_HASHED_WHOLE = 2 ** 24;

async function hashWhole(blob: Blob): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await blob.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** A dropped or picked file, read by range. It can be read only in a worker. */
export function fileFromBlob(path: string, blob: Blob): SourceFile {
  return {
    path,
    size: blob.size,
    callCost: 2 ** 19,
    read(offset, into) {
      into.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(offset, offset + into.length))));
    },
    // Plain HTTP has no WebCrypto.
    ...(isSecureContext && blob.size <= LARGEST_HASHED_WHOLE && { sha256: () => hashWhole(blob) }),
  };
}

async function sha256(): Promise<Hasher> {
  const hash = await createSHA256();
  return { update: (bytes) => hash.update(bytes), hex: () => hash.digest('hex') };
}

/** A message, since timers are slowed down in a hidden tab. */
function breathe(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

async function startEngine(threads: number): Promise<Pick<Platform, 'module' | 'threads'>> {
  try {
    const module = await loadEngine(threads);
    await module.pthreadPoolReady;
    return { module, threads };
  } catch (error) {
    // An iPad may be isolated, and still refuse to reserve the shared memory.
    if (threads === 1) throw error;
    return startEngine(1);
  }
}

/** Open it in a worker. It has threads only on a page that is cross-origin isolated. */
export async function openSession(options: SessionOptions = {}): Promise<Session> {
  const { threads = Math.min(navigator.hardwareConcurrency, MOST_THREADS), cacheBytes } = options;
  return new Session({ ...(await startEngine(crossOriginIsolated ? threads : 1)), sha256, breathe }, cacheBytes);
}
