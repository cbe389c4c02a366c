import type { Rows, Signal } from './arrays.ts';
import type { IcaFit, IcaSettings } from './explore.ts';
import type { NdArray } from './nd-array.ts';
import type { Session } from './session.ts';

export interface Spectra {
  /** The Hz from one frequency to the next. The first is 0. */
  resolution: number;
  /** Channels × frequencies, in µV²/Hz. */
  densities: Rows;
}

/** As `scipy.signal.welch`, with windows of `window` seconds. */
export function welch(session: Session, { samples, ...signal }: Signal, window = 2): Spectra {
  const { value, arrays } = session.request<number, { densities: Rows }>(
    'arrays/welch',
    { ...signal, window },
    { samples },
  );
  return { resolution: value, ...arrays };
}

/** Morlet power as the mean over epochs, each less its own mean: channels × frequencies × times. */
export function morletPower(
  session: Session,
  { samples, ...signal }: Signal,
  frequencies: number[],
  cycles: number[],
): NdArray<Float32Array> {
  const args = { ...signal, frequencies, cycles };
  return session.request<null, { power: NdArray<Float32Array> }>('arrays/morlet', args, { samples }).arrays.power;
}

/** Both matrices are components × channels. */
export function fitIca(
  session: Session,
  { samples, ...signal }: Signal,
  ica: IcaSettings = {},
): IcaFit & { filters: Rows; patterns: Rows } {
  const { value, arrays } = session.request<IcaFit, { filters: Rows; patterns: Rows }>(
    'arrays/ica',
    { ...signal, ica },
    { samples },
  );
  return { ...value, ...arrays };
}
