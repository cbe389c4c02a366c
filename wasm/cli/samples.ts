import type { DiskFile } from '../api/node.ts';

/** What the page reads as samples/index.json. Each file is at samples/PATH. */
export function samplesIndex(files: DiskFile[]): string {
  return JSON.stringify({ format: 1, files: files.map(({ path, size }) => ({ path, bytes: size })) });
}
