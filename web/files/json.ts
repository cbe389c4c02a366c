import { checkJsonSize, parseJsonFile } from '../../wasm/api/json-file.ts';
import type { LocalFile } from './local-file.ts';

/** A recipe or a report. */
export async function readJson({ path, blob }: LocalFile): Promise<unknown> {
  checkJsonSize(path, blob.size);
  return parseJsonFile(path, await blob.arrayBuffer());
}

export const isJson = ({ path }: LocalFile): boolean => /\.json$/i.test(path);
