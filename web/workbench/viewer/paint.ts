import type { ProcessedInfo } from '../../../wasm/api/explore.ts';
import { formatNumber } from '../../figures/format.ts';
import { marksBad } from '../marks.ts';
import { unitOf } from '../small-figures.ts';
import type { Surface } from './canvas.ts';
import type { TraceSheet } from './trace-sheet.ts';
import type { LoadedTraces } from './use-traces.ts';
import { clockTime, roundStep, shareOf, type Span, timeAt } from './view.ts';

/** In pixels: the bands for events' labels above the traces and for the time axis below. */
export const [TOP, BOTTOM] = [20, 22];

export interface Scene {
  span: Span;
  info: ProcessedInfo;
  /** For each channel on view, its row in the traces and in those before, where it has one. */
  rows: { row: number; rowBefore: number; bad: boolean }[];
  /** In pixels. */
  rowHeight: number;
  /** How much of the signal one row's height stands for. */
  rowScale: number;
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

/** Gaps, bad stretches and dropped epochs, each with its name where there is room. */
function paintStretches(
  surface: Surface,
  span: Span,
  { info, badStretches }: Pick<Scene, 'info' | 'badStretches'>,
): void {
  const { pen, width, height, colour } = surface;
  const { segments, events, epochs = [] } = info;
  const paint = (name: string, token: string, stretches: [number, number][]): void => {
    const tint = colour(token);
    for (const stretch of stretches) {
      shade(surface, span, stretch, tint, name === 'gap' ? 0.35 : 0.18);
      const [left, right] = [
        Math.max(0, shareOf(span, stretch[0])) * width,
        Math.min(1, shareOf(span, stretch[1])) * width,
      ];
      if (height < 2 * (TOP + BOTTOM) || right < left + 20 || right < left + pen.measureText(name).width + 8) continue;
      pen.fillStyle = colour('ink');
      pen.fillText(name, left + 4, height - BOTTOM - 1);
    }
  };
  const ends = segments.map(({ start, duration }) => start + duration);
  const spanOf = (start: number, duration: number): [number, number] => [start, start + duration];
  const marked = events.filter(({ label }) => marksBad(label)).map(({ onset, duration }) => spanOf(onset, duration));
  const isNew = ([from]: [number, number]): boolean => marked.every(([onset]) => onset !== from);
  paint(
    'gap',
    'edge',
    segments.slice(1).map(({ start }, before) => [ends[before] ?? 0, start]),
  );
  paint('bad', 'fault', [...marked, ...badStretches.filter(isNew)]);
  paint(
    'dropped epoch',
    'caution',
    epochs.filter(({ dropped }) => dropped).map(({ start, duration }) => spanOf(start, duration)),
  );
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
    if (x < 0 || x > width || x === lastX || marksBad(label)) continue;
    const crowded = x < free;
    pen.fillRect(x, crowded ? TOP - 4 : 3, 1, crowded ? 4 : height - BOTTOM - 3);
    lastX = x;
    if (crowded) continue;
    pen.fillText(meaning || label, x + 4, 13);
    free = x + pen.measureText(meaning || label).width + 10;
  }
}

/** `lines` has an entry for each row on view. */
function paintTraces(
  { pen, width, height }: Surface,
  { span, rowScale, rowHeight }: Scene,
  sheet: TraceSheet,
  traces: LoadedTraces,
  lines: { row: number; colour: string }[],
): void {
  const density = devicePixelRatio;
  const picture = sheet.of(traces, {
    lines: lines
      .map((line, place) => ({ ...line, level: (place + 0.5) * rowHeight * density }))
      .filter(({ row }) => row >= 0),
    height: Math.round((height - TOP - BOTTOM) * density),
    pixelsPerUnit: (rowHeight * density) / rowScale,
    thickness: Math.max(1, 0.8 * density),
  });
  const left = Math.round(shareOf(span, traces.span.start) * width * density) / density;
  pen.imageSmoothingEnabled = false;
  pen.drawImage(picture, left, TOP, (traces.span.seconds / span.seconds) * width, picture.height / density);
}

function paintScaleBar({ pen, width, height, colour }: Surface, { rowScale, rowHeight, info }: Scene): void {
  const label = `${formatNumber(rowScale)} ${unitOf(info.channels)}`;
  const left = width - pen.measureText(label).width - 18;
  const top = height - BOTTOM - rowHeight - 6;
  pen.fillStyle = colour('surface');
  pen.fillRect(left - 4, top - 4, width - left + 4, rowHeight + 8);
  pen.fillStyle = colour('ink');
  pen.fillRect(left + 2, top, 2, rowHeight);
  pen.fillText(label, left + 10, top + rowHeight / 2 + 4);
}

export function paintScene(surface: Surface, scene: Scene, sheets: [TraceSheet, TraceSheet]): void {
  const { colour } = surface;
  const { span, info, rows, traces, before, cursor } = scene;
  paintStretches(surface, span, scene);
  paintTimeAxis(surface, span);
  paintEvents(surface, span, info.events);
  const [ink, fault, caution] = ['ink', 'fault', 'caution'].map(colour) as [string, string, string];
  if (before)
    paintTraces(
      surface,
      scene,
      sheets[0],
      before,
      rows.map(({ rowBefore }) => ({ row: rowBefore, colour: caution })),
    );
  if (traces)
    paintTraces(
      surface,
      scene,
      sheets[1],
      traces,
      rows.map(({ row, bad }) => ({ row, colour: bad ? fault : ink })),
    );
  if (cursor !== undefined) shade(surface, span, [cursor, cursor], colour('good'), 1);
  paintScaleBar(surface, scene);
}

/** The whole recording's activity, events and stretches. */
export function paintOverview(
  surface: Surface,
  whole: Span,
  scene: Pick<Scene, 'info' | 'badStretches' | 'traces'>,
): void {
  const { pen, width, height, colour } = surface;
  const activity = scene.traces?.activity.data ?? new Float32Array();
  const known = activity.filter(Number.isFinite).sort();
  const scale = height / (2.5 * (known[known.length >> 1] || 1));
  paintStretches(surface, whole, scene);
  pen.fillStyle = colour('edge');
  activity.forEach((swing, column) => pen.fillRect(column, height, 1, -swing * scale));
  pen.fillStyle = colour('accent');
  const places = new Set(scene.info.events.map(({ onset }) => Math.round(shareOf(whole, onset) * width)));
  for (const x of places) pen.fillRect(x, 0, 1, 5);
}
