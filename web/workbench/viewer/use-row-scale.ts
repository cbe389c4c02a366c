import { useRef, useState } from 'preact/hooks';
import type { Processed } from '../../../wasm/api/explore.ts';
import type { Described } from '../use-described.ts';
import { type LoadedTraces, middleAt } from './use-traces.ts';
import { roundStep } from './view.ts';

/** A row is at least this many times as high as the distance from their level that the traces mostly keep within. */
const HEADROOM = 3.5;
/** A step that changes the signal's size by less leaves the scale alone, so that before and after can be compared. */
const TOLERATED_FACTOR = 3;

/** Zero where the traces are flat or empty. */
function usualSize({ info: { channels } }: Described, traces: LoadedTraces): number {
  const hasEeg = channels.some(({ type }) => type === 'eeg');
  const sizes = channels.flatMap(({ type }, row) =>
    hasEeg && type !== 'eeg'
      ? []
      : Array.from({ length: 50 }, (_, at) => middleAt(traces, row, Math.floor((at * traces.width) / 50)))
          .map((value) => Math.abs(value - (traces.centres[row] ?? 0)))
          .filter((size) => size > 0),
  );
  return Float32Array.from(sizes).sort()[Math.floor(0.85 * sizes.length)] ?? 0;
}

/** How much of the signal a row's height stands for. It is fitted to the traces, and then the user's to change. */
export function useRowScale(
  shown: Described,
  traces?: LoadedTraces,
): { rowScale: number; magnify: (larger: boolean) => void } {
  const fitted = useRef<{ recording?: Processed; size: number }>({ size: 0 }).current;
  const [chosen, choose] = useState({ size: NaN, rowScale: 0 });
  if (traces?.recording === shown.recording && fitted.recording !== shown.recording) {
    const size = usualSize(shown, traces);
    if (size > 0) fitted.recording = shown.recording;
    if (size > 0 && Math.max(size / fitted.size, fitted.size / size) > TOLERATED_FACTOR) fitted.size = size;
  }
  const rowScale = chosen.size === fitted.size ? chosen.rowScale : roundStep(HEADROOM * fitted.size || 100);
  return {
    rowScale,
    magnify: (larger) => choose({ size: fitted.size, rowScale: roundStep(rowScale * (larger ? 0.39 : 1.9)) }),
  };
}
