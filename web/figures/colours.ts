import { interpolateBlues, interpolateRdBu, interpolateViridis } from 'd3-scale-chromatic';
import type { Axis, Value } from '../../wasm/api/report.ts';
import { extent } from './values.ts';

export const GREY = '#8a8f98';
/** After Okabe and Ito: apart for the colour-blind, and legible on both light and dark paper. */
const CATEGORIES = ['#2a7fc1', '#e2830f', '#109c78', '#c96fa4', '#62b8ec', '#c8501e', '#b3a620', GREY];
/** Cells of one colour are drawn as one path, so a scale has only so many. */
const SHADES = 96;

export const fitsLegend = (names: string[]): boolean => names.length <= CATEGORIES.length;

export function categoryColours(names: string[]): (name: string) => string {
  const colourAt = (index: number): string => CATEGORIES[index] ?? 'currentColor';
  const shadeAt = (index: number): string => interpolateViridis(0.15 + (0.75 * index) / names.length);
  const colours = new Map(names.map((name, index) => [name, fitsLegend(names) ? colourAt(index) : shadeAt(index)]));
  return (name) => colours.get(name) ?? 'currentColor';
}

export interface ColourScale {
  min: number;
  max: number;
  shades: string[];
  /** From 0 at `min` to 1 at `max`. */
  place: (value: number) => number;
  colour: (value: Value | undefined) => string | undefined;
  /** For text on that colour. */
  ink: (value: number) => string;
}

const shadesOf = (ramp: (place: number) => string): string[] =>
  Array.from({ length: SHADES }, (_, index) => ramp(index / (SHADES - 1)));
const RAMPS = {
  diverging: {
    shades: shadesOf((place) => interpolateRdBu(1 - place)),
    isDark: (place: number) => Math.abs(place - 0.5) > 0.3,
  },
  sequential: { shades: shadesOf(interpolateViridis), isDark: (place: number) => place < 0.55 },
  counts: {
    shades: shadesOf((place) => interpolateBlues(0.06 + 0.88 * place)),
    isDark: (place: number) => place > 0.6,
  },
};

type Ramp = keyof typeof RAMPS;

/** A diverging scale is red and blue, centred on zero. */
export function colourScale(axis: Axis, ramp: Ramp, lists: Value[][]): ColourScale {
  const diverging = ramp === 'diverging';
  const { shades, isDark } = RAMPS[ramp];
  const [low, high] = extent(lists);
  const reach = Math.max(-low, high) || 1;
  const min = axis.min ?? (diverging ? -reach : low);
  const max = axis.max ?? (diverging ? reach : high);
  const warp = axis.logarithmic && min > 0 ? Math.log : Number;

  const place = (value: number): number =>
    (warp(Math.min(max, Math.max(min, value))) - warp(min)) / (warp(max) - warp(min) || 1);

  return {
    min,
    max,
    shades,
    place,
    colour: (value) => (typeof value === 'number' ? shades[Math.round(place(value) * (SHADES - 1))] : undefined),
    ink: (value) => (isDark(place(value)) ? '#fff' : '#111'),
  };
}
