import { ticks, tickStep } from 'd3-array';
import type { Axis } from '../../wasm/api/report.ts';
import { drawCells, evenEdges } from './cells.ts';
import type { ColourScale } from './colours.ts';
import { formatCell, formatTick, titleOf } from './format.ts';
import { type Attributes, type Canvas, type Part, shorten, svg, textWidth } from './svg.ts';

export interface LegendEntry {
  label: string;
  /** Of a path, in a box 18 wide that is centred on the origin. */
  symbol: Attributes;
}

export const swatch = (colour: string): Attributes => ({ d: 'M-5-5h10v10h-10z', fill: colour });

export const stroke = (colour: string, dashed: boolean): Attributes => ({
  d: 'M-9 0h18',
  stroke: colour,
  'stroke-width': 2,
  'stroke-dasharray': dashed ? '5 3' : 'none',
});

const LINE_HEIGHT = 20;

export function drawLegend({ document, width }: Canvas, entries: LegendEntry[]): Part {
  let [x, y] = [0, 0];
  const items = entries.map(({ label, symbol }) => {
    const text = shorten(label, width - 24);
    const room = textWidth(text) + 36;
    if (x > 0 && x + room > width) {
      [x, y] = [0, y + LINE_HEIGHT];
    }
    const place = { transform: `translate(${x + 9},${y + 9})` };
    x += room;
    return svg(document, 'g', place, svg(document, 'path', symbol), svg(document, 'text', { x: 14, y: 4 }, text));
  });
  return { element: svg(document, 'g', {}, ...items), height: entries.length > 0 ? y + LINE_HEIGHT + 6 : 0 };
}

export const COLOUR_BAR_HEIGHT = 56;

/** As many as fit, each with the digits that tell it from the next. */
function colourTicks(
  { min, max }: { min: number; max: number },
  axis: Axis,
  length: number,
  count = 5,
): [number, string][] {
  if (axis.logarithmic || !(max > min)) return [min, max].map((value) => [value, formatTick(value, axis)]);
  const step = tickStep(min, max, count);
  const decimals = Math.max(0, -Math.floor(Math.log10(axis.share ? 100 * step : step) + 1e-9));
  const labelled = ticks(min, max, count).map((value): [number, string] => [
    value,
    decimals > 0 && decimals < 9 ? formatCell(value, { ...axis, name: '', decimals }) : formatTick(value, axis),
  ]);
  const fits = labelled.every(([, text]) => textWidth(text) + 10 < (length * step) / (max - min));
  return fits || count === 1 ? labelled : colourTicks({ min, max }, axis, length, count - 1);
}

/** Centred in the canvas. */
export function drawColourBar({ document, width }: Canvas, scale: ColourScale, axis: Axis): Part {
  const length = Math.min(260, width - 44);
  const left = (width - length) / 2;
  const ramp = drawCells(
    document,
    evenEdges(left, left + length, scale.shades.length),
    [8, 17],
    (at) => scale.shades[at],
  );
  const labels = colourTicks(scale, axis, length).flatMap(([value, text]) => {
    const x = left + length * scale.place(value);
    return [
      svg(document, 'path', { d: `M${x} 17v4`, stroke: 'currentColor' }),
      svg(document, 'text', { x, y: 33 }, text),
    ];
  });
  const title = svg(document, 'text', { x: width / 2, y: 50 }, shorten(titleOf(axis.label, axis), width));
  return {
    element: svg(document, 'g', { 'text-anchor': 'middle' }, ramp, ...labels, title),
    height: COLOUR_BAR_HEIGHT,
  };
}
