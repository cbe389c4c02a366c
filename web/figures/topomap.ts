import { contours } from 'd3-contour';
import type { Sensor, TopomapBlock, Value } from '../../wasm/api/report.ts';
import { drawCells, evenEdges } from './cells.ts';
import { type ColourScale, colourScale } from './colours.ts';
import { formatSeconds, formatValue } from './format.ts';
import { HEAD_REACH, headOutline } from './head.ts';
import { COLOUR_BAR_HEIGHT, drawColourBar } from './legends.ts';
import { columnsFor } from './plot.ts';
import { type Canvas, shorten, stack, svg } from './svg.ts';

/** Values on a square grid that reaches `extent` head radii from the centre, row by row from the nose. */
export interface Surface {
  size: number;
  extent: number;
  values: Float32Array | Float64Array;
}

export type ScalpMap = (sensors: Sensor[], values: Value[], size: number) => Promise<Surface>;

const CONTOURS = 6;
const TITLE_HEIGHT = 22;

function contourPath({ size, values }: Surface, scale: ColourScale, reach: number): string {
  const levels = evenEdges(scale.min, scale.max, CONTOURS + 1).slice(1, -1);
  const place = (cell: number): string => (((2 * cell) / size - 1) * reach).toFixed(1);
  const rings = contours()
    .size([size, size])
    .thresholds(levels)(Array.from(values))
    .flatMap(({ coordinates }) => coordinates.flat());
  return rings.map((ring) => `M${ring.map((point) => point.map(place).join(' ')).join('L')}`).join('');
}

function drawSurface(document: Document, surface: Surface, scale: ColourScale, radius: number): SVGElement[] {
  const reach = surface.extent * radius;
  const edges = evenEdges(-reach, reach, surface.size);
  // Clips of one name are alike, so it does no harm where a page holds several.
  const clip = `scalp-${Math.floor(reach)}`;
  const cells = drawCells(document, edges, edges, (column, row) =>
    scale.colour(surface.values[row * surface.size + column]),
  );
  const lines = {
    d: contourPath(surface, scale, reach),
    fill: 'none',
    stroke: '#111',
    'stroke-opacity': 0.35,
    'stroke-width': 0.7,
  };
  return [
    svg(document, 'clipPath', { id: clip }, svg(document, 'circle', { r: Math.floor(reach) - 1 })),
    svg(document, 'g', { 'clip-path': `url(#${clip})` }, cells, svg(document, 'path', lines)),
  ];
}

function drawSensors(
  canvas: Canvas,
  block: TopomapBlock,
  values: Value[],
  marked: string[],
  radius: number,
): SVGElement[] {
  const { document } = canvas;
  const centre = ({ x, y }: Sensor) => ({
    cx: Math.round(10 * x * radius) / 10,
    cy: Math.round(-10 * y * radius) / 10,
  });
  const dots = block.sensors
    .map(centre)
    .map(({ cx, cy }) => `M${cx} ${cy}h0`)
    .join('');
  const halo = { fill: '#111', stroke: '#fff', 'stroke-width': 3, 'stroke-linejoin': 'round', 'paint-order': 'stroke' };
  const named = block.sensors
    .filter(({ name }) => marked.includes(name))
    .map((sensor) => ({ ...sensor, ...centre(sensor) }));
  const marks = named.flatMap(({ name, cx, cy }) => {
    const isUnderAnother = named.some((other) => Math.abs(other.cx - cx) < 28 && other.cy < cy && other.cy > cy - 24);
    return [
      svg(document, 'circle', { cx, cy, r: 3.5, fill: '#fff', stroke: '#111' }),
      svg(
        document,
        'text',
        { x: cx, y: isUnderAnother ? cy + 15 : cy - 7, 'font-size': 11, 'font-weight': 600, ...halo },
        name,
      ),
    ];
  });
  const targets = (canvas.interactive ? block.sensors : []).map((sensor, at) => {
    const tip = svg(document, 'title', {}, `${sensor.name}: ${formatValue(values[at], block.colour)}`);
    return svg(document, 'circle', { ...centre(sensor), r: radius / 10, fill: 'transparent', class: 'sensor' }, tip);
  });
  const dot = {
    stroke: '#111',
    'stroke-opacity': 0.75,
    'stroke-linecap': 'round',
    'stroke-width': radius > 60 ? 2.6 : 1.6,
  };
  return [svg(document, 'path', { d: dots, ...dot }), ...marks, ...targets];
}

/** A scale holds for all the frames, so that colours can be compared as time moves. */
function scalesOf({ maps, colour, diverging, sharedScale }: TopomapBlock): ColourScale[] {
  const scaleOf = (some: typeof maps): ColourScale =>
    colourScale(
      colour,
      diverging ? 'diverging' : 'sequential',
      some.flatMap(({ frames }) => frames),
    );
  return sharedScale ? Array<ColourScale>(maps.length).fill(scaleOf(maps)) : maps.map((map) => scaleOf([map]));
}

/** About the middle of the scale, since float32 would lose small differences between large values. */
async function surfaceOf(
  values: Value[],
  { min, max }: ColourScale,
  interpolate: (values: Value[]) => Promise<Surface>,
): Promise<Surface> {
  const middle = (min + max) / 2;
  const surface = await interpolate(values.map((value) => (value === null ? null : value - middle)));
  return { ...surface, values: Float64Array.from(surface.values, (value) => value + middle) };
}

export async function drawTopomap(
  block: TopomapBlock,
  canvas: Canvas,
  scalpMap: ScalpMap,
  frame = block.firstFrame,
): Promise<SVGElement> {
  const { document } = canvas;
  const { maps, sensors, sharedScale } = block;
  const columns = columnsFor(maps.length, canvas.width / (maps.length > 6 ? 120 : 160));
  const width = Math.min(300, canvas.width / columns);
  const left = (canvas.width - columns * width) / 2;
  const height = TITLE_HEIGHT + width + (sharedScale ? 0 : COLOUR_BAR_HEIGHT + 8);
  const scales = scalesOf(block);
  const time = block.times[frame];
  const cellsAcross = maps.length > 6 ? 48 : 96;

  const heads = maps.map(async ({ name, frames, marked }, index) => {
    const values = frames[frame] ?? [];
    const scale = scales[index] as ColourScale;
    const surface = await surfaceOf(values, scale, (shifted) => scalpMap(sensors, shifted, cellsAcross));
    const radius = (width / 2 - 4) / Math.max(HEAD_REACH, surface.extent);
    const title = [name, time === undefined ? '' : formatSeconds(time)].filter(Boolean).join(', ');
    const head = svg(
      document,
      'g',
      { transform: `translate(${width / 2},${TITLE_HEIGHT + width / 2})`, 'text-anchor': 'middle' },
      svg(document, 'text', { y: -width / 2 - 6, 'font-weight': 600 }, shorten(title, width)),
      ...drawSurface(document, surface, scale, radius),
      svg(document, 'path', { d: headOutline(radius), fill: 'none', stroke: 'currentColor', 'stroke-width': 1.4 }),
      ...drawSensors(canvas, block, values, marked, radius),
    );
    const bars = sharedScale ? [] : [drawColourBar({ document, width }, scale, block.colour).element];
    const corner = `translate(${left + (index % columns) * width},${Math.floor(index / columns) * height})`;
    return svg(
      document,
      'g',
      { transform: corner },
      head,
      svg(document, 'g', { transform: `translate(0,${TITLE_HEIGHT + width})` }, ...bars),
    );
  });
  const grid = {
    element: svg(document, 'g', {}, ...(await Promise.all(heads))),
    height: Math.ceil(maps.length / columns) * height,
  };
  return stack(canvas, sharedScale && scales[0] ? [grid, drawColourBar(canvas, scales[0], block.colour)] : [grid]);
}
