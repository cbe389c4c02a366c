/** A file that is open in this page. It is read where it lies, and never uploaded. */
export interface LocalFile {
  /** From the dropped folder down. */
  path: string;
  blob: Blob;
  /** Where a public file came from. */
  url?: string;
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
