import { signal } from '@preact/signals';
import type { LocalFile } from './local-file.ts';

export const files = signal<LocalFile[]>([]);

export const isSimulated = ({ path }: LocalFile): boolean => path.startsWith('simulated/');

/** A file replaces one of the same path. What the page has simulated gives way to anything new, so the two never mix. */
export function addFiles(added: LocalFile[]): void {
  const paths = new Set(added.map(({ path }) => path));
  if (added.length > 0) {
    files.value = [...files.value.filter((file) => !paths.has(file.path) && !isSimulated(file)), ...added];
  }
}

/** Without paths, all files. */
export function removeFiles(paths?: string[]): void {
  files.value = paths ? files.value.filter(({ path }) => !paths.includes(path)) : [];
}
