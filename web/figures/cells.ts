import { svg } from './svg.ts';

const rounded = (place: number): number => Math.round(place * 10) / 10;

/** A grid of coloured cells, as one path for each colour: thousands of elements would be slow to draw and to save. */
export function drawCells(
  document: Document,
  xEdges: number[],
  yEdges: number[],
  colourAt: (column: number, row: number) => string | undefined,
): SVGElement {
  const [xs, ys] = [xEdges.map(rounded), yEdges.map(rounded)];
  const paths = new Map<string, string>();
  for (let row = 0; row + 1 < ys.length; row++) {
    let [start, colour] = [0, colourAt(0, row)];
    for (let column = 1; column < xs.length; column++) {
      const next = column + 1 < xs.length ? colourAt(column, row) : undefined;
      if (next !== colour) {
        if (colour) {
          const run = `M${xs[start]} ${ys[row]}H${xs[column]}V${ys[row + 1]}H${xs[start]}z`;
          paths.set(colour, (paths.get(colour) ?? '') + run);
        }
        [start, colour] = [column, next];
      }
    }
  }
  const elements = [...paths].map(([fill, d]) => svg(document, 'path', { fill, d }));
  return svg(document, 'g', { 'shape-rendering': 'crispEdges' }, ...elements);
}

export function evenEdges(from: number, to: number, cells: number): number[] {
  return Array.from({ length: cells + 1 }, (_, index) => from + ((to - from) * index) / cells);
}
