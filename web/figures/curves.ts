import * as Plot from '@observablehq/plot';
import type { CurvesBlock } from '../../wasm/api/report.ts';
import { categoryColours, fitsLegend, GREY } from './colours.ts';
import { formatValue } from './format.ts';
import { drawLegend, stroke } from './legends.ts';
import { drawPlot, guideEntries, guideMarks, guideValues, numericScale, panelGrid, tipMark } from './plot.ts';
import { type Canvas, stack } from './svg.ts';
import { distinct } from './values.ts';

type Series = CurvesBlock['series'][number];

const CHANCE = 'chance';
/** Up to this many points, each gets a dot. */
const FEW_POINTS = 16;
/** The pointer finds at most this many points, evenly thinned. */
const MOST_TIPS = 3000;

function pointsOf(series: Series, line: number, panel: number, colour: string) {
  const { name, x, y, low, high } = series;
  return x.map((_, at) => ({ name, line, panel, colour, x: x[at], y: y[at], low: low[at], high: high[at] }));
}

type Point = ReturnType<typeof pointsOf>[number];

export function drawCurves(block: CurvesBlock, canvas: Canvas): SVGElement {
  const { series, guides } = block;
  const names = distinct(series.map(({ name }) => name));
  const panels = distinct(series.map(({ panel }) => panel));
  const categoryOf = categoryColours(names.filter((name) => name !== CHANCE));
  const colourOf = (name: string): string => (name === CHANCE ? GREY : categoryOf(name));
  // Long traces need the whole width.
  const isDense = series.some(({ x }) => x.length > 600);
  const grid = panelGrid(panels, canvas.width, isDense ? Infinity : 290);
  const lines = series.map((one, line) => ({
    ...one,
    points: pointsOf(one, line, panels.indexOf(one.panel), colourOf(one.name)),
  }));
  const where = (keep: (one: Series) => boolean): Point[] => lines.filter(keep).flatMap(({ points }) => points);
  const all = where(() => true);
  const stride = Math.ceil(all.length / MOST_TIPS);
  const place = { ...grid.facets, x: 'x', y: 'y' };
  const line = {
    ...place,
    z: 'line',
    stroke: 'colour',
    strokeWidth: fitsLegend(names) && !isDense ? 1.75 : 1,
    clip: true,
  };
  const xs = series.map(({ x }) => x);
  const sparse = xs.every((x) => x.length <= FEW_POINTS);
  const stops = distinct(xs.flat());
  const xScale = numericScale(block.x, [...xs, guideValues(guides, true)], 70);
  const [first = 0, last = 0] = xScale.domain as number[];
  const panelHeight =
    grid.rows > 2
      ? isDense && grid.rows > 4
        ? 100
        : 150
      : Math.min(300, Math.max(190, (0.6 * canvas.width) / grid.columns));

  const plot = drawPlot(canvas, {
    ...grid.options,
    ...(block.y.logarithmic && { marginLeft: 80 }),
    height: grid.rows * panelHeight + 60,
    x: {
      ...xScale,
      ...(sparse && { inset: 12 }),
      ...(sparse && stops.length <= 7 && { ticks: stops }),
    },
    y: {
      ...numericScale(
        block.y,
        [
          ...series.flatMap(({ y, low, high }) => [
            y,
            low,
            block.y.share ? high.map((top) => top && Math.min(1, top)) : high,
          ]),
          guideValues(guides, false),
        ],
        Math.min(42, panelHeight / 4),
      ),
      grid: true,
      inset: 3,
      nice: !block.y.logarithmic && block.y.max === undefined,
    },
    color: { type: 'identity' },
    marks: [
      Plot.frame({ anchor: 'bottom', strokeOpacity: 0.5 }),
      Plot.areaY(
        where(({ low }) => low.length > 0),
        { ...grid.facets, x: 'x', y1: 'low', y2: 'high', z: 'line', fill: 'colour', fillOpacity: 0.15, clip: true },
      ),
      guideMarks(guides, first + 0.8 * (last - first)),
      Plot.line(
        where(({ dashed }) => !dashed),
        line,
      ),
      Plot.line(
        where(({ dashed }) => dashed),
        { ...line, strokeDasharray: '5 4' },
      ),
      Plot.dot(
        where(({ x, dashed }) => x.length <= FEW_POINTS && !dashed),
        { ...place, fill: 'colour', r: 2.75 },
      ),
      grid.titles,
      tipMark(
        canvas,
        all.filter((_, at) => at % stride === 0),
        {
          ...place,
          maxRadius: 120,
          title: ({ name, x, y }: Point) =>
            `${name}\n${block.x.label}: ${formatValue(x, block.x)}\n${formatValue(y, block.y)}`.trim(),
        },
      ),
    ],
  });
  const isDashed = (name: string): boolean => series.every((one) => one.name !== name || one.dashed);
  const listed = names.length > 1 && fitsLegend(names) ? names : [];
  const legend = listed.map((name) => ({ label: name, symbol: stroke(colourOf(name), isDashed(name)) }));
  return stack(canvas, [drawLegend(canvas, [...legend, ...guideEntries(block.guides)]), plot]);
}
