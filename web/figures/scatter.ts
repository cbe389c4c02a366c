import * as Plot from '@observablehq/plot';
import type { ScatterBlock } from '../../wasm/api/report.ts';
import { drawCells, evenEdges } from './cells.ts';
import { categoryColours } from './colours.ts';
import { formatValue } from './format.ts';
import { drawLegend, swatch } from './legends.ts';
import { drawPlot, numericScale, tipMark } from './plot.ts';
import { type Canvas, stack } from './svg.ts';
import { distinct } from './values.ts';

type Point = ScatterBlock['points'][number];

const SYMBOLS = [
  { name: 'circle', d: 'M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0' },
  { name: 'triangle', d: 'M0-5l5 9h-10z' },
  { name: 'square', d: 'M-4-4h8v8h-8z' },
  { name: 'diamond2', d: 'M0-5l5 5l-5 5l-5-5z' },
] as const;

function regionsMark(regions: number[], colours: string[], document: Document): Plot.RenderFunction {
  const side = Math.round(Math.sqrt(regions.length));
  return (_index, _scales, _values, { width, height, marginLeft, marginRight, marginTop, marginBottom }) => {
    const xEdges = evenEdges(marginLeft, width - marginRight, side);
    const yEdges = evenEdges(height - marginBottom, marginTop, side);
    const cells = drawCells(document, xEdges, yEdges, (column, row) => colours[regions[row * side + column] ?? -1]);
    cells.setAttribute('opacity', '0.17');
    return cells;
  };
}

export function drawScatter(block: ScatterBlock, canvas: Canvas): SVGElement {
  const { points, classes } = block;
  const colours = classes.map(categoryColours(classes));
  const sets = distinct(points.map(({ set }) => set));
  const symbolOf = (set: string) => SYMBOLS[sets.indexOf(set)] ?? SYMBOLS[0];
  const inset = block.regions.length > 0 ? 0 : 8;
  const describe = ({ label, set, x, y }: Point): string =>
    [
      [classes[label], set].filter(Boolean).join(', '),
      `${block.x.label}: ${formatValue(x, block.x)}`,
      `${block.y.label}: ${formatValue(y, block.y)}`,
    ].join('\n');

  const plot = drawPlot(canvas, {
    height: Math.min(430, canvas.width),
    x: { ...numericScale(block.x, [points.map(({ x }) => x)], 70), inset },
    y: { ...numericScale(block.y, [points.map(({ y }) => y)], 50), inset },
    color: { type: 'identity' },
    marks: [
      block.regions.length > 0 ? regionsMark(block.regions, colours, canvas.document) : null,
      Plot.frame({ strokeOpacity: 0.35 }),
      sets.map((name, index) =>
        Plot.dot(
          points.filter(({ set }) => set === name),
          {
            x: 'x',
            y: 'y',
            r: index > 0 ? 4 : 3.5,
            symbol: symbolOf(name).name,
            fill: ({ label }: Point) => colours[label],
            fillOpacity: 0.85,
            ...(index > 0 && { stroke: 'currentColor', strokeWidth: 0.75 }),
          },
        ),
      ),
      tipMark(canvas, points, { x: 'x', y: 'y', title: describe }),
    ],
  });
  const legend = [
    ...classes.map((label, index) => ({ label, symbol: swatch(colours[index] ?? '') })),
    ...(sets.length > 1 ? sets : []).map((label) => ({ label, symbol: { d: symbolOf(label).d, 'fill-opacity': 0.6 } })),
  ];
  return stack(canvas, [drawLegend(canvas, legend), plot]);
}
