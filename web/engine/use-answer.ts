import { type Inputs, useEffect, useState } from 'preact/hooks';
import { type Problem, problemOf } from '../../wasm/api/errors.ts';

export interface Answer<Value> {
  /** The last one that came. */
  value?: Value;
  problem?: Problem;
}

/** Asks again when `inputs` change, and ignores an answer that has been overtaken. */
export function useAnswer<Value>(ask: () => Promise<Value>, inputs: Inputs): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value>>({});
  useEffect(() => {
    let wanted = true;
    ask().then(
      (value) => {
        if (wanted) setAnswer({ value });
      },
      (error: unknown) => {
        if (wanted) setAnswer(({ value }) => ({ value, problem: problemOf(error) }));
      },
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return answer;
}
