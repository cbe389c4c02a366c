import { SulcusError } from './errors.ts';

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
