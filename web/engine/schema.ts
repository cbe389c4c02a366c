import type { Schema } from '../../wasm/api/schema.ts';
import { engine } from './client.ts';
import { useAnswer } from './use-answer.ts';

let known: Schema | undefined;

/** Undefined until the engine has started. */
export function useSchema(): Schema | undefined {
  return useAnswer(async () => (known ??= await engine.call('describeSchema')), []).value ?? known;
}
