import { type Signal, useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import type { Processed, Traces } from '../../../wasm/api/explore.ts';
import { engine } from '../../engine/client.ts';
import { type Span, timeAt } from './view.ts';

export interface LoadedTraces extends Traces {
  recording: Processed;
  span: Span;
  width: number;
  /** Each channel's level in this span, which it is drawn around. */
  centres: number[];
}

interface Wanted {
  recording: Processed;
  span: Span;
  width: number;
}

export function middleAt(
  { lowest, highest, width }: Omit<LoadedTraces, 'centres'>,
  row: number,
  column: number,
): number {
  return ((lowest.data[row * width + column] ?? NaN) + (highest.data[row * width + column] ?? NaN)) / 2;
}

function centresOf(traces: Omit<LoadedTraces, 'centres'>): number[] {
  return Array.from({ length: traces.lowest.shape[0] ?? 0 }, (_, row) => {
    let [sum, count] = [0, 0];
    for (let column = 0; column < traces.width; column += 4) {
      const value = middleAt(traces, row, column);
      if (!Number.isNaN(value)) [sum, count] = [sum + value, count + 1];
    }
    return count > 0 ? sum / count : 0;
  });
}

async function load({ recording, span, width }: Wanted, show: (traces: LoadedTraces) => boolean): Promise<void> {
  for (let tilesDone = 0, going = true; going;) {
    const part = {
      ...(await engine.call('traces', recording, { seconds: [span.start, timeAt(span, 1)], width, tilesDone })),
      recording,
      span,
      width,
    };
    tilesDone = part.tilesDone;
    going = show({ ...part, centres: centresOf(part) }) && tilesDone < part.tiles;
  }
}

/**
 * Asks for one span at a time, and then for the latest that is wanted. Meanwhile the last answer stays, and is drawn
 * shifted, so scrolling never waits for the engine.
 */
export function useTraces(
  recording: Processed | undefined,
  span: Span,
  width: number,
): Signal<LoadedTraces | undefined> {
  const traces = useSignal<LoadedTraces>();
  const state = useRef<{ wanted?: Wanted; busy: boolean }>({ busy: false }).current;
  useEffect(() => {
    const loadLatest = async (): Promise<void> => {
      state.busy = true;
      for (let asked: Wanted | undefined; state.wanted && asked !== state.wanted;) {
        const current = (asked = state.wanted);
        // The viewer's own description of the recording reports what is wrong with a step.
        await load(current, (loaded) => {
          if (current.recording === state.wanted?.recording) traces.value = loaded;
          return current === state.wanted;
        }).catch(() => undefined);
      }
      state.busy = false;
    };
    state.wanted = recording && width > 0 ? { recording, span, width } : undefined;
    if (!recording) traces.value = undefined;
    if (!state.busy) void loadLatest();
    return () => {
      state.wanted = undefined;
    };
  }, [recording, span.start, span.seconds, width]);
  return traces;
}
