import type { NdArray } from './nd-array.ts';
import type { Sensor, Value } from './report.ts';
import type { Session } from './session.ts';

export interface ScalpSurface {
  size: number;
  /** The grid reaches this many head radii from the centre. */
  extent: number;
  /** At the cells' centres, row by row from the nose. */
  values: Float32Array;
}

/** A smooth surface through the sensors' values. Those that are missing are left out; with none, it is zero. */
export function scalpMap(session: Session, sensors: Sensor[], values: Value[], size: number): ScalpSurface {
  const known = sensors.flatMap(({ x, y }, at) => (Number.isFinite(values[at]) ? [{ x, y, value: values[at] }] : []));
  if (known.length === 0) return { size, extent: 1, values: new Float32Array(size * size) };
  const { value, arrays } = session.request<number, { values: NdArray<Float32Array> }>(
    'scalp/map',
    { size },
    {
      sensors: { data: new Float64Array(known.flatMap(({ x, y }) => [x, y])), shape: [known.length, 2] },
      values: Float64Array.from(known, (sensor) => Number(sensor.value)),
    },
  );
  return { size, extent: value, values: arrays.values.data };
}

/** The places of those of `names` that the 10-05 system knows, or without names of all its electrodes. */
export function standardSensors(session: Session, names?: string[]): Sensor[] {
  return session.request<Sensor[]>('scalp/sensors', { names }).value;
}
