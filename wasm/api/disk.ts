import { closeSync, openSync, readdirSync, readSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { hashOnDisk } from './disk-hash.ts';
import { SulcusError } from './errors.ts';
import type { SourceFile } from './source-file.ts';

/** A smaller file is hashed in less time than a thread takes to start. */
const HASHED_APART_FROM = 2 ** 20;

export interface DiskFile extends SourceFile {
  /** Where it is on disk. `path` leaves out the folders above the one that was named. */
  readonly location: string;
}

/** Only the file last read stays open, and only until the engine pauses: a data set may have thousands. */
let held: { location: string; descriptor: number } | undefined;

function letGo(): void {
  if (held) closeSync(held.descriptor);
  held = undefined;
}

function descriptorOf(location: string): number {
  if (held?.location === location) return held.descriptor;
  if (!held) queueMicrotask(letGo);
  letGo();
  held = { location, descriptor: openSync(location, 'r') };
  return held.descriptor;
}

function diskFile(path: string, location: string, size: number): DiskFile {
  return {
    path,
    location,
    size,

    read(offset, into) {
      for (let filled = 0; filled < into.length;) {
        const count = readSync(
          descriptorOf(location),
          into,
          filled,
          Math.min(into.length - filled, 2 ** 30),
          offset + filled,
        );
        if (count === 0) throw new Error('it has become shorter.');
        filled += count;
      }
    },
    ...(size >= HASHED_APART_FROM && { sha256: () => hashOnDisk(location) }),
  };
}

/** `seen` holds real paths, so that a link to a folder above, or a file named twice, counts once. */
function* walk(location: string, stats: Stats, seen: Set<string>): Generator<[string, number]> {
  const real = stats.isDirectory() ? realpathSync(location) : location;
  if (seen.has(real)) return;
  seen.add(real);
  if (stats.isFile()) yield [location, stats.size];
  if (!stats.isDirectory()) return;
  for (const name of readdirSync(location)
    .filter((entry) => !entry.startsWith('.'))
    .sort()) {
    const inner = statSync(join(location, name), { throwIfNoEntry: false });
    if (inner) yield* walk(join(location, name), inner, seen);
  }
}

function commonFolder(folders: string[]): string {
  const holdsAll = (folder: string): boolean =>
    folders.every((other) => relative(folder, other).split(sep)[0] !== '..');
  let common = folders[0] ?? sep;
  while (!holdsAll(common)) common = dirname(common);
  return common;
}

/** The files at these paths, and in these folders to any depth. Their paths are those that a drop on the page gives. */
export function filesAt(...paths: string[]): DiskFile[] {
  const root = commonFolder(paths.map((path) => dirname(resolve(path))));
  const seen = new Set<string>();
  return paths.flatMap((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new SulcusError('missing_file', `${path} does not exist.`, basename(path));
    return [...walk(resolve(path), stats, seen)].map(([location, size]) =>
      diskFile(relative(root, location).split(sep).join('/'), location, size),
    );
  });
}
