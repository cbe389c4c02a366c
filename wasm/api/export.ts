import type { Reading } from './files.ts';
import type { NdArray } from './nd-array.ts';
import type { Recipe } from './recipe.ts';
import type { Session } from './session.ts';

export const EXPORT_FORMATS = ['edf', 'bdf', 'csv'] as const;

export interface ExportOptions {
  format: (typeof EXPORT_FORMATS)[number];
  reading?: Reading;
  /** A recipe's steps, to be done first. */
  steps?: Recipe['steps'];
  /** Copies the patient, the recording's description and its date from an EDF or BDF file. */
  keepPatient?: boolean;
}

/** A recording as EDF+, BDF+ or CSV, a few megabytes at a time. */
export function* exportParts(
  session: Session,
  path: string,
  options: ExportOptions,
): Generator<Uint8Array<ArrayBuffer>> {
  const handle = session.request<number>('start-export', { path, ...options }).value;
  try {
    for (;;) {
      const { bytes } = session.request<null, { bytes: NdArray<Uint8Array<ArrayBuffer>> }>('export-part', {
        handle,
      }).arrays;
      if (bytes.data.length === 0) return;
      yield bytes.data;
    }
  } finally {
    session.release(handle);
  }
}

/** A recording as a whole EDF+, BDF+ or CSV file. */
export function exportRecording(session: Session, path: string, options: ExportOptions): Blob {
  return new Blob(Array.from(exportParts(session, path, options), (part) => new Blob([part])));
}
