import type { LoadedTraces } from './use-traces.ts';

export interface Line {
  /** Its row in the traces. */
  row: number;
  /** Where its level lies, in the sheet's pixels from the top. */
  level: number;
  /** As "#rrggbb". */
  colour: string;
}

export interface SheetPlan {
  lines: Line[];
  height: number;
  pixelsPerUnit: number;
  thickness: number;
}

const pixelOf = (colour: string): number => {
  const bytes = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.from([...bytes, 255]).buffer)[0] ?? 0;
};

/** A bar for each column, from its lowest to its highest value. Setting pixels is many times quicker than a path. */
function drawBars(traces: LoadedTraces, { lines, height, pixelsPerUnit, thickness }: SheetPlan): ImageData {
  const { width, lowest, highest, centres } = traces;
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (const { row, level, colour } of lines) {
    const [ink, zero] = [pixelOf(colour), level + (centres[row] ?? 0) * pixelsPerUnit];
    for (let column = 0; column < width; column++) {
      const top = Math.round(zero - (highest.data[row * width + column] ?? NaN) * pixelsPerUnit - thickness / 2);
      const bottom = Math.round(zero - (lowest.data[row * width + column] ?? NaN) * pixelsPerUnit + thickness / 2);
      for (let y = Math.max(0, top), end = Math.min(height, bottom); y < end; y++) pixels[y * width + column] = ink;
    }
  }
  return image;
}

/** The fetched traces as a picture. It is drawn again only when they or the plan change, so a scroll just shifts it. */
export class TraceSheet {
  readonly #canvas = document.createElement('canvas');
  #drawn: [LoadedTraces, string] | undefined;

  of(traces: LoadedTraces, plan: SheetPlan): HTMLCanvasElement {
    const key = JSON.stringify(plan);
    if (this.#drawn?.[0] !== traces || this.#drawn[1] !== key) {
      this.#drawn = [traces, key];
      const canvas = this.#canvas;
      if (canvas.width !== traces.width || canvas.height !== plan.height)
        Object.assign(canvas, { width: traces.width, height: plan.height });
      canvas.getContext('2d')?.putImageData(drawBars(traces, plan), 0, 0);
    }
    return this.#canvas;
  }
}
