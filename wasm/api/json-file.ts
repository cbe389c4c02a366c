import { SulcusError } from './errors.ts';

const LARGEST_MEGABYTES = 256;

/** For a recipe's or a report's file, before it is read. */
export function checkJsonSize(path: string, bytes: number): void {
  if (bytes > LARGEST_MEGABYTES * 2 ** 20) {
    throw new SulcusError(
      'limit',
      `${path} is larger than ${String(LARGEST_MEGABYTES)} MB, the limit for a JSON file.`,
      path,
    );
  }
}

/** The value in a recipe's or a report's file. */
export function parseJsonFile(path: string, bytes: ArrayBuffer | Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    const cause =
      error instanceof SyntaxError
        ? `is not valid JSON: ${error.message.replace(/ is not valid JSON$/, '').replaceAll(/\s+/g, ' ')}.`
        : 'is not UTF-8 text. If it is JSON, save it as UTF-8.';
    throw new SulcusError('bad_file', `${path} ${cause}`, path);
  }
}
