import { signal } from '@preact/signals';
import { problemOf } from '../../wasm/api/errors.ts';

/** A message that belongs to no part of the page, shown until it is dismissed. */
export const notice = signal('');

/** Starts what a click asked for, and says so if it fails. */
export function attempt(action: () => Promise<unknown>): void {
  action().catch((error: unknown) => {
    notice.value = problemOf(error).message;
  });
}
