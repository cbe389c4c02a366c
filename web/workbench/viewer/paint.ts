import type { ProcessedInfo } from '../../../wasm/api/explore.ts';
import { formatNumber } from '../../figures/format.ts';
import type { Surface } from './canvas.ts';
import type { LoadedTraces } from './use-traces.ts';
import { clockTime, roundStep, shareOf, type Span, timeAt } from './view.ts';

/** In pixels: the bands for events' labels above the traces and for the time axis below, and one channel's row. */
export const [TOP, BOTTOM, ROW] = [20, 22, 24];

export interface Scene {
  span: Span;
  info: ProcessedInfo;
  /** For each channel on view, its row in the traces and in those before, where it has one. */
  rows: { row: number; rowBefore: number; bad: boolean }[];
  microvoltsPerRow: number;
  traces?: LoadedTraces;
  before?: LoadedTraces;
  badStretches: [number, number][];
  cursor?: number;
}

function shade(
  { pen, width, height }: Surface,
  span: Span,
  [from, to]: [number, number],
  colour: string,
  alpha: number,
): void {
  const [left, right] = [Math.max(0, shareOf(span, from)) * width, Math.min(1, shareOf(span, to)) * width];
  if (right < left) return;
  Object.assign(pen, { fillStyle: colour, globalAlpha: alpha });
  pen.fillRect(left, 0, Math.max(1, right - left), height);
  pen.globalAlpha = 1;
}

/** Gaps, bad stretches and dropped epochs. */
function paintStretches(
  surface: Surface,
  span: Span,
  { segments, epochs = [] }: ProcessedInfo,
  bad: [number, number][],
): void {
  const [edge, fault, caution] = ['edge', 'fault', 'caution'].map(surface.colour) as [string, string, string];
  segments.slice(1).forEach(({ start }, before) => {
    const { start: earlier = 0, duration = 0 } = segments[before] ?? {};
    shade(surface, span, [earlier + duration, start], edge, 0.35);
  });
  for (const stretch of bad) shade(surface, span, stretch, fault, 0.18);
  for (const { start, duration, dropped } of epochs)
    if (dropped) shade(surface, span, [start, start + duration], caution, 0.18);
}

function paintTimeAxis({ pen, width, height, colour }: Surface, span: Span): void {
  const step = roundStep((span.seconds * 80) / width);
  const [rule, muted] = [colour('rule'), colour('muted')];
  for (let tick = Math.ceil(span.start / step); tick * step <= timeAt(span, 1); tick++) {
    const x = Math.round(shareOf(span, tick * step) * width);
    pen.fillStyle = rule;
    pen.fillRect(x, TOP, 1, height - TOP - BOTTOM + 5);
    pen.fillStyle = muted;
    if (x < width - 45) pen.fillText(clockTime(tick * step, step), x + 3, height - 6);
  }
}

function paintEvents({ pen, width, height, colour }: Surface, span: Span, events: ProcessedInfo['events']): void {
  pen.fillStyle = colour('accent');
  let [free, lastX] = [0, -1];
  for (const { onset, label, meaning } of events) {
    const x = Math.round(shareOf(span, onset) * width);
    if (x < 0 || x > width || x === lastX) continue;
    const crowded = x < free;
    pen.fillRect(x, crowded ? TOP - 4 : 3, 1, crowded ? 4 : height - BOTTOM - 3);
    lastX = x;
    if (crowded) continue;
    pen.fillText(meaning || label, x + 4, 13);
    free = x + pen.measureText(meaning || label).width + 10;
  }
}

/** A bar for each pixel, from its lowest to its highest value, which canvases fill much faster than they stroke a path. */
function paintTrace({ pen, width }: Surface, scene: Scene, traces: LoadedTraces, row: number, place: number): void {
  const { span, microvoltsPerRow } = scene;
  const left = shareOf(span, traces.span.start) * width;
  const step = (traces.span.seconds / span.seconds) * (width / traces.width);
  const scale = ROW / microvoltsPerRow;
  const zero = TOP + (place + 0.5) * ROW + (traces.centres[row] ?? 0) * scale;
  const last = Math.min(traces.width, Math.ceil((width - left) / step));
  for (let column = Math.max(0, Math.floor(-left / step)); column < last; column++) {
    const [low = NaN, high = NaN] = [
      traces.lowest.data[row * traces.width + column],
      traces.highest.data[row * traces.width + column],
    ];
    if (high >= low) pen.fillRect(left + column * step, zero - high * scale - 0.4, step, (high - low) * scale + 0.8);
  }
}

function paintScaleBar({ pen, width, height, colour }: Surface, microvoltsPerRow: number): void {
  const label = `${formatNumber(microvoltsPerRow)} µV`;
  const left = width - pen.measureText(label).width - 18;
  const top = height - BOTTOM - ROW - 6;
  pen.fillStyle = colour('surface');
  pen.fillRect(left - 4, top - 4, width - left + 4, ROW + 8);
  pen.fillStyle = colour('ink');
  pen.fillRect(left + 2, top, 2, ROW);
  pen.fillText(label, left + 10, top + ROW / 2 + 4);
}

export function paintScene(surface: Surface, scene: Scene): void {
  const { pen, colour } = surface;
  const { span, info, rows, traces, before, cursor } = scene;
  paintStretches(surface, span, info, scene.badStretches);
  paintTimeAxis(surface, span);
  paintEvents(surface, span, info.events);
  pen.fillStyle = colour('caution');
  rows.forEach(
    ({ rowBefore }, place) => before && rowBefore >= 0 && paintTrace(surface, scene, before, rowBefore, place),
  );
  rows.forEach(({ row, bad }, place) => {
    pen.fillStyle = colour(bad ? 'fault' : 'ink');
    if (traces) paintTrace(surface, scene, traces, row, place);
  });
  if (cursor !== undefined) shade(surface, span, [cursor, cursor], colour('good'), 1);
  paintScaleBar(surface, scene.microvoltsPerRow);
}

/** The whole recording's activity, with a frame around the span on view. */
export function paintOverview(
  surface: Surface,
  whole: Span,
  scene: Pick<Scene, 'span' | 'info' | 'badStretches' | 'traces'>,
): void {
  const { pen, width, height, colour } = surface;
  const activity = scene.traces?.activity.data ?? new Float32Array();
  const known = activity.filter(Number.isFinite).sort();
  const scale = height / (2.5 * (known[known.length >> 1] || 1));
  paintStretches(surface, whole, scene.info, scene.badStretches);
  pen.fillStyle = colour('edge');
  activity.forEach((swing, column) =>
    pen.fillRect((column * width) / activity.length, height, width / activity.length, -swing * scale),
  );
  pen.fillStyle = pen.strokeStyle = colour('accent');
  for (const { onset } of scene.info.events) pen.fillRect(Math.round(shareOf(whole, onset) * width), 0, 1, 5);
  shade(surface, whole, [scene.span.start, timeAt(scene.span, 1)], colour('accent'), 0.25);
  pen.strokeRect(
    shareOf(whole, scene.span.start) * width,
    0.5,
    Math.max(2, (scene.span.seconds / whole.seconds) * width),
    height - 1,
  );
}
