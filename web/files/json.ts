import { SulcusError } from '../../wasm/api/errors.ts';
import { parseJsonFile } from '../../wasm/api/json-file.ts';
import { formatBytes } from '../figures/format.ts';
import type { LocalFile } from './local-file.ts';

const LARGEST_BYTES = 200e6;

/** A recipe or a report. */
export async function readJson({ path, blob }: LocalFile): Promise<unknown> {
  if (blob.size > LARGEST_BYTES) {
    throw new SulcusError(
      'limit',
      `${path} is larger than ${formatBytes(LARGEST_BYTES)}, so it is no recipe or report.`,
      path,
    );
  }
  return parseJsonFile(path, await blob.arrayBuffer());
}

export const isJson = ({ path }: LocalFile): boolean => /\.json$/i.test(path);
