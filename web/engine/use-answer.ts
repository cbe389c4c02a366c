import { type Inputs, useEffect, useMemo, useState } from 'preact/hooks';
import { type Problem, problemOf } from '../../wasm/api/errors.ts';

export interface Answer<Value> {
  /** The last one that came. */
  value?: Value;
  problem?: Problem;
  /** Whether a newer one is on its way. */
  pending?: boolean;
}

/** Asks again when `inputs` change, and ignores an answer that has been overtaken. */
export function useAnswer<Value>(ask: (isWanted: () => boolean) => Promise<Value>, inputs: Inputs): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value> & { asked?: Inputs }>({});
  const asked = useMemo(() => inputs, inputs);
  useEffect(() => {
    let wanted = true;
    ask(() => wanted).then(
      (value) => {
        if (wanted) setAnswer({ value, asked });
      },
      (error: unknown) => {
        if (wanted) setAnswer(({ value }) => ({ value, asked, problem: problemOf(error) }));
      },
    );
    return () => {
      wanted = false;
    };
  }, [asked]);
  return { value: answer.value, problem: answer.problem, pending: answer.asked !== asked };
}
