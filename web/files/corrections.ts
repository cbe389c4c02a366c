import type { Correction, Reading } from '../../wasm/api/files.ts';

/** Adds to what `reading` already says of that file. */
export function withCorrection(reading: Reading, correction: Correction): Reading {
  const files = reading.files ?? [];
  const isSame = ({ path }: Correction): boolean => path === correction.path;
  return { ...reading, files: [...files.filter((file) => !isSame(file)), { ...files.find(isSame), ...correction }] };
}
