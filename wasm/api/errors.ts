export type ErrorCode =
  'bad_file' | 'missing_file' | 'needs_answer' | 'bad_recipe' | 'mismatch' | 'limit' | 'numeric' | 'internal';

/** A failure as a value: a sentence for a person, and the file or recipe key at fault (each may be empty). */
export interface Problem {
  code: ErrorCode;
  message: string;
  file: string;
  key: string;
}

export class SulcusError extends Error implements Problem {
  override readonly name = 'SulcusError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly file = '',
    readonly key = '',
  ) {
    super(message);
  }

  static from({ code, message, file, key }: Problem): SulcusError {
    return new SulcusError(code, message, file, key);
  }
}

/** Plain data, which survives the trip out of a worker. */
export function problemOf(error: unknown): Problem {
  const message = error instanceof Error ? error.message : String(error);
  return error instanceof SulcusError
    ? { code: error.code, message, file: error.file, key: error.key }
    : { code: 'internal', message, file: '', key: '' };
}
