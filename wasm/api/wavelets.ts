import type { Rows } from './arrays.ts';
import type { Session } from './session.ts';

export interface WaveletCoefficients {
  /** "haar", "db2" to "db10", "sym2" to "sym10" or "coif1" to "coif5". */
  wavelet: string;
  /** The number of samples that they came from. */
  length: number;
  /** The approximation, and then the details from the finest to the coarsest. Each has a row for each signal. */
  bands: Rows[];
}

/** The discrete wavelet transform of each row, with symmetric padding. */
export function waveletTransform(session: Session, signals: Rows, wavelet: string, level: number): WaveletCoefficients {
  const { arrays } = session.request<null, Record<number, Rows>>('wavelets/forward', { wavelet, level }, { signals });
  return { wavelet, length: signals.shape[1] ?? 0, bands: Object.values(arrays) };
}

export function inverseWaveletTransform(session: Session, { wavelet, length, bands }: WaveletCoefficients): Rows {
  const args = { wavelet, length, level: bands.length - 1 };
  return session.request<null, { signals: Rows }>('wavelets/inverse', args, Object.fromEntries(bands.entries())).arrays
    .signals;
}
