import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { Unzlib } from 'fflate';
import { loadHdf5, mat5FromHdf5 } from './containers/hdf5.ts';
import { inflateUpTo } from './containers/inflate.ts';
import { filesInZip } from './containers/zip.ts';
import { problemOf } from './errors.ts';
import type { SourceFile } from './source-file.ts';

/** Kaggle's download is zip files in a zip file. */
const DEEPEST_ZIP = 3;
const MAT_HEADER_BYTES = 128;

/** What the platform does for the core's readers: core/io/host.hpp. A method may throw. */
export function createHost(): Record<string, (...args: never[]) => unknown> {
  return {
    decode: legacyHookDecode,
    inflate: (bytes: Uint8Array, limit: number) => inflateUpTo(Unzlib, { size: bytes.length, chunks: [bytes] }, limit),
    mat5FromHdf5,
  };
}

/** The core meets the failure when it reads, and reports it beside those of other files. */
function unreadable(file: SourceFile, error: unknown): SourceFile {
  const { message } = problemOf(error instanceof RangeError ? 'it is damaged.' : error);
  return {
    ...file,
    size: Math.max(file.size, 1),
    read() {
      throw new Error(message);
    },
  };
}

function isMat73(file: SourceFile): boolean {
  if (!/\.(set|mat)$/i.test(file.path) || file.size < MAT_HEADER_BYTES) return false;
  const header = new Uint8Array(MAT_HEADER_BYTES);
  file.read(0, header);
  return header[125] === 2;
}

async function unwrapOne(file: SourceFile, depth: number): Promise<SourceFile[]> {
  try {
    if (isMat73(file)) await loadHdf5();
    if (!/\.zip$/i.test(file.path) || /(^|\/)\._/.test(file.path)) return [file];
    if (depth === DEEPEST_ZIP) throw new Error(`it lies within ${String(depth)} zip files, which is Sulcus's limit.`);
    return await unwrap(await filesInZip(file), depth + 1);
  } catch (error) {
    return [unreadable(file, error)];
  }
}

/** Replaces zip files by the files in them, and loads what the files need to be read. */
export async function unwrap(files: SourceFile[], depth = 0): Promise<SourceFile[]> {
  const unwrapped: SourceFile[][] = [];
  for (const file of files) unwrapped.push(await unwrapOne(file, depth));
  return unwrapped.flat();
}
