import { unzlibSync } from 'fflate';
import type { SourceFile } from './source-file.ts';

/** What the platform does for the core's readers: core/io/host.hpp. A method may throw. */
export function createHost(): Record<string, (...args: never[]) => unknown> {
  return {
    decode: (bytes: Uint8Array, encoding: string) => new TextDecoder(encoding).decode(bytes),
    inflate: (bytes: Uint8Array, limit: number) => unzlibSync(bytes).subarray(0, limit),
  };
}

/** Replaces containers by the files in them. */
export function unwrap(files: SourceFile[]): Promise<SourceFile[]> {
  return Promise.resolve(files);
}
