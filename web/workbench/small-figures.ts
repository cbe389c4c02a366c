import type { ProcessedInfo } from '../../wasm/api/explore.ts';
import type { Axis, CurvesBlock, TopomapBlock } from '../../wasm/api/report.ts';

// Blocks for the page's own drawing code, from what the engine gives outside a report.

export const axis = (label: string, unit: string, more: Partial<Axis> = {}): Axis => ({
  label,
  unit,
  logarithmic: false,
  share: false,
  ...more,
});

/** That of the EEG, which a Laplacian changes. */
export const unitOf = (channels: ProcessedInfo['channels']): string =>
  (channels.find(({ type }) => type === 'eeg') ?? channels[0])?.unit ?? '';

const titled = (title: string) => ({ id: 'preview', section: 'signal', title, caption: '' }) as const;

/** `values` go with `channels`. Those without a position are left out, and a map takes three. */
export function scalpBlock(
  name: string,
  channels: ProcessedInfo['channels'],
  values: number[],
  limit?: number,
): TopomapBlock | undefined {
  const placed = channels.flatMap(({ name, type, projected }, row) =>
    projected && type === 'eeg'
      ? [{ sensor: { name, x: projected[0], y: projected[1] }, value: values[row] ?? NaN }]
      : [],
  );
  if (placed.length < 3) return undefined;
  const unit = unitOf(channels);
  return {
    ...titled(name),
    type: 'topomap',
    sensors: placed.map(({ sensor }) => sensor),
    maps: [{ name, frames: [placed.map(({ value }) => (Number.isFinite(value) ? value : null))], marked: [] }],
    times: [],
    firstFrame: 0,
    colour: axis(unit === 'µV' ? 'Voltage' : 'Signal', unit, limit === undefined ? {} : { min: -limit, max: limit }),
    diverging: true,
    sharedScale: true,
  };
}

export function lineBlock(name: string, x: Axis, y: Axis, xs: number[], ys: number[]): CurvesBlock {
  return {
    ...titled(name),
    type: 'curves',
    x,
    y,
    guides: [],
    series: [{ name, panel: '', x: xs, y: ys, low: [], high: [], dashed: false }],
  };
}
