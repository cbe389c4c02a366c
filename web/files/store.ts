import { signal } from '@preact/signals';
import { isJson } from './json.ts';
import type { LocalFile } from './local-file.ts';

export const files = signal<LocalFile[]>([]);

export const isSimulated = ({ path }: LocalFile): boolean => path.startsWith('simulated/');

/** A file replaces one of the same path. Simulated recordings give way to new ones, so that the two never mix. */
export function addFiles(added: LocalFile[]): void {
  const hasRecordings = !added.every(isJson);
  const paths = new Set(added.map(({ path }) => path));
  const isReplaced = (file: LocalFile): boolean => paths.has(file.path) || (hasRecordings && isSimulated(file));
  if (added.length > 0) files.value = [...files.value.filter((file) => !isReplaced(file)), ...added];
}

/** Without paths, all files. */
export function removeFiles(paths?: string[]): void {
  files.value = paths ? files.value.filter(({ path }) => !paths.includes(path)) : [];
}
