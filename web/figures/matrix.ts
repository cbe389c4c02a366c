import * as Plot from '@observablehq/plot';
import type { Axis, Cell, MatrixBlock } from '../../wasm/api/report.ts';
import { drawCells } from './cells.ts';
import { type ColourScale, colourScale } from './colours.ts';
import { formatTick, formatValue, titleOf } from './format.ts';
import { drawColourBar } from './legends.ts';
import { drawPlot, numericScale, panelGrid, tipMark } from './plot.ts';
import { type Canvas, shorten, stack, svg, textWidth } from './svg.ts';

const LONGEST_LABEL = 110;
const MOST_TIPS = 6000;

/** One side of the matrix: where its cells lie, and its axis. */
interface Side {
  centres: number[];
  edges: number[];
  scale: Plot.ScaleOptions;
}

const areNumbers = (cells: Cell[]): cells is number[] => cells.every((cell) => typeof cell === 'number');

const labelWidth = (cells: Cell[]): number =>
  Math.min(LONGEST_LABEL, Math.max(...cells.map((cell) => textWidth(String(cell)))));

function numericSide(axis: Axis, centres: number[], tickSpacing: number): Side {
  const [warp, unwarp] = axis.logarithmic ? [Math.log, Math.exp] : [Number, Number];
  const places = centres.map((centre) => warp(centre));
  const [first = 0, second = first + 1] = places;
  const [last = 0, beforeLast = last - 1] = places.slice(-2).reverse();
  const padded = [2 * first - second, ...places, 2 * last - beforeLast];
  const edges = padded.slice(1).map((place, at) => unwarp((place + (padded[at] ?? place)) / 2));
  return { centres, edges, scale: numericScale({ ...axis, min: undefined, max: undefined }, [edges], tickSpacing) };
}

function namedSide(axis: Axis, names: Cell[], cellSize: number): Side {
  const centres = names.map((_, at) => at);
  const { edges, scale } = numericSide({ ...axis, logarithmic: false }, centres, 0);
  const ticks = centres.filter((at) => at % Math.ceil(13 / cellSize) === 0);
  const tickFormat = (at: number): string => shorten(String(names[at]), LONGEST_LABEL);
  return { centres, edges, scale: { ...scale, label: titleOf(axis.label, axis), ticks, tickFormat, tickSize: 0 } };
}

/** The borders between cells that are marked and cells that are not. */
function outline(marked: number[], xs: number[], ys: number[]): string {
  const columns = xs.length - 1;
  const isMarked = (column: number, row: number): boolean =>
    column >= 0 && column < columns && marked[row * columns + column] === 1;
  let path = '';
  for (let row = 0; marked.length > 0 && row < ys.length; row++) {
    for (let column = 0; column < xs.length; column++) {
      const corner = `M${xs[column]} ${ys[row]}`;
      path += isMarked(column, row) === isMarked(column - 1, row) ? '' : `${corner}V${ys[row + 1]}`;
      path += isMarked(column, row) === isMarked(column, row - 1) ? '' : `${corner}H${xs[column + 1]}`;
    }
  }
  return path;
}

function renderPanel(
  block: MatrixBlock,
  x: Side,
  y: Side,
  scale: ColourScale,
  document: Document,
): Plot.RenderFunction {
  return ([index = -1], scales) => {
    const { values = [], marked = [] } = block.panels[index] ?? {};
    const xs = x.edges.map((edge) => Number(scales.x?.(edge)));
    const ys = y.edges.map((edge) => Number(scales.y?.(edge)));
    const cells = drawCells(document, xs, ys, (column, row) => scale.colour(values[row * block.xs.length + column]));
    return svg(
      document,
      'g',
      {},
      cells,
      svg(document, 'path', { d: outline(marked, xs, ys), fill: 'none', stroke: '#111' }),
    );
  };
}

function cellsOf({ panels, xs }: MatrixBlock, x: Side, y: Side) {
  const stride = Math.ceil((panels.length * x.centres.length * y.centres.length) / MOST_TIPS);
  return panels.flatMap(({ values }, panel) =>
    values.flatMap((value, at) => {
      const [column, row] = [at % xs.length, Math.floor(at / xs.length)];
      const kept = value !== null && (column + row) % stride === 0;
      return kept ? [{ panel, column, row, value, x: x.centres[column], y: y.centres[row] }] : [];
    }),
  );
}

type MatrixCell = ReturnType<typeof cellsOf>[number];

export function drawMatrix(block: MatrixBlock, canvas: Canvas): SVGElement {
  const { xs, ys, panels } = block;
  const scale = colourScale(
    block.colour,
    block.diverging ? 'diverging' : areNumbers(xs) ? 'sequential' : 'counts',
    panels.map(({ values }) => values),
  );
  const marginLeft = areNumbers(ys) ? 58 : labelWidth(ys) + 34;
  const grid = panelGrid(
    panels.map(({ name }) => name),
    canvas.width - marginLeft,
    !areNumbers(xs) && xs.length < 5 ? 170 : 280,
  );
  const room = (canvas.width - marginLeft - 14) / grid.columns;
  const panelWidth = areNumbers(xs) ? room : Math.min(room, Math.max(210, 84 * xs.length));
  const spare = (room - panelWidth) * grid.columns;
  const cellWidth = panelWidth / xs.length;
  const cellHeight = areNumbers(ys)
    ? 220 / ys.length
    : Math.min(64, areNumbers(xs) ? 18 : cellWidth, 280 / ys.length + 9, 620 / ys.length);
  const x = areNumbers(xs) ? numericSide(block.x, xs, 70) : namedSide(block.x, xs, cellWidth);
  const y = areNumbers(ys) ? numericSide(block.y, ys, 40) : namedSide(block.y, ys, cellHeight);
  const turned = !areNumbers(xs) && labelWidth(xs) > cellWidth;
  const marginBottom = turned ? labelWidth(xs) + 32 : 42;
  const cells = cellsOf(block, x, y);
  const place = { ...grid.facets, x: 'x', y: 'y' };
  const describe = ({ column, row, value }: MatrixCell): string =>
    `${block.y.label}: ${formatValue(ys[row], block.y)}\n${block.x.label}: ${formatValue(xs[column], block.x)}\n${formatValue(value, block.colour)}`;

  const plot = drawPlot(canvas, {
    ...grid.options,
    height: (1.25 * grid.rows - 0.25) * cellHeight * ys.length + 24 + marginBottom,
    marginLeft: marginLeft + spare / 2,
    marginRight: 14 + spare / 2,
    marginBottom,
    x: { ...x.scale, tickRotate: turned ? -90 : 0 },
    y: { ...y.scale, reverse: !areNumbers(ys), labelOffset: marginLeft - 4 },
    color: { type: 'identity' },
    marks: [
      Plot.dot(
        panels.map((_, panel) => ({ panel })),
        { ...grid.facets, x: null, y: null, render: renderPanel(block, x, y, scale, canvas.document) },
      ),
      Plot.text(cellWidth > 30 && cellHeight > 15 ? cells : [], {
        ...place,
        text: ({ value }: MatrixCell) =>
          formatTick(Number.isInteger(value) ? value : Number(value.toPrecision(3)), block.colour),
        fill: ({ value }: MatrixCell) => scale.ink(value),
        fontSize: cellWidth > 56 ? 15 : 10,
      }),
      grid.titles,
      tipMark(canvas, cells, { ...place, title: describe }),
    ],
  });
  return stack(canvas, [plot, drawColourBar(canvas, scale, block.colour)]);
}
