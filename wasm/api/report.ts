import type { Problem } from './errors.ts';
import type { Json, Recipe } from './recipe.ts';

/** `null` stands for a number that is missing or not finite. */
export type Value = number | null;
export type Cell = string | Value;

export interface Axis {
  label: string;
  unit: string;
  min?: number;
  max?: number;
  logarithmic: boolean;
  /** Values run from 0 to 1, and show as per cent. */
  share: boolean;
}

/** A labelled line across a figure, such as chance or the cue. */
export interface Guide {
  label: string;
  value: number;
  vertical: boolean;
}

export type Section = 'data' | 'headline' | 'results' | 'signal' | 'controls' | 'method';

interface Captioned {
  id: string;
  section: Section;
  title: string;
  caption: string;
}

export interface NoteBlock extends Captioned {
  type: 'note';
  tone: 'plain' | 'headline' | 'caution';
  text: string;
}

export interface TableBlock extends Captioned {
  type: 'table';
  columns: { name: string; unit: string; decimals?: number; share: boolean }[];
  rows: Cell[][];
}

export interface CurvesBlock extends Captioned {
  type: 'curves';
  x: Axis;
  y: Axis;
  /** Series of one name share a colour, and those of one panel a plot. `low` and `high` may be empty. */
  series: { name: string; panel: string; x: Value[]; y: Value[]; low: Value[]; high: Value[]; dashed: boolean }[];
  guides: Guide[];
}

export interface BarsBlock extends Captioned {
  type: 'bars';
  y: Axis;
  bars: { group: string; series: string; value: Value; low?: Value; high?: Value }[];
  guides: Guide[];
}

/** Named cells, as in a confusion matrix, or cells at numeric places, as in a time-frequency map. */
export interface MatrixBlock extends Captioned {
  type: 'matrix';
  x: Axis;
  y: Axis;
  colour: Axis;
  xs: Cell[];
  ys: Cell[];
  diverging: boolean;
  /** `values` has a row for each y. `marked` is empty, or 1 for cells to outline. */
  panels: { name: string; values: Value[]; marked: number[] }[];
}

export interface ScatterBlock extends Captioned {
  type: 'scatter';
  x: Axis;
  y: Axis;
  classes: string[];
  points: { x: number; y: number; label: number; set: string }[];
  /** Empty, or the predicted class on a square grid between the axes' limits, row by row from the lowest y. */
  regions: number[];
}

/** Projected, with the nose up and the head's outline at radius 1. */
export interface Sensor {
  name: string;
  x: number;
  y: number;
}

export interface TopomapBlock extends Captioned {
  type: 'topomap';
  sensors: Sensor[];
  /** A frame has a value for each sensor. There is one for each of `times`, or else a single one. */
  maps: { name: string; frames: Value[][]; marked: string[] }[];
  times: number[];
  firstFrame: number;
  colour: Axis;
  diverging: boolean;
  sharedScale: boolean;
}

export type Block = NoteBlock | TableBlock | CurvesBlock | BarsBlock | MatrixBlock | ScatterBlock | TopomapBlock;

/** What a job has found so far. */
export interface Results {
  metrics: Record<string, Value>;
  blocks: Block[];
  /** For programs, and outside the digest: what merging reports needs, or a search's winners. */
  details: Record<string, Json>;
  /** Files that were left out. */
  problems: Problem[];
  simulated: boolean;
}

export interface Input {
  path: string;
  bytes: number;
  sha256: string;
}

export const REPORT_FORMAT = 1;

export interface Report extends Results {
  format: number;
  /** Of Sulcus. */
  version: string;
  /** With every default filled in. */
  recipe: Recipe;
  inputs: Input[];
  /** The SHA-256 of the metrics and of the blocks outside the sections `data` and `method`. */
  digest: string;
  /** False if the job was cancelled, and these are the results that had finished. */
  complete: boolean;
  seconds: number;
  threads: number;
}
