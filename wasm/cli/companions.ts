import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, parse, posix, resolve } from 'node:path';
import { type DiskFile, filesAt, listRecordings, type Session } from '../api/node.ts';

const COMPANION = /(\.(eeg|dat|seg|vmrk|fdt|tsv|locs?|sfp)|[._]events\.(csv|txt)|_coordsystem\.json|-hypnogram\.edf)$/i;
const LEADER = /\.(vhdr|set)$/i;
const SELF_CONTAINED = /\.(edf|bdf|mat|csv|txt|sav|zip)$/i;

const stemOf = (path: string): string => parse(path).name.toLowerCase();

function neighboursOf(file: DiskFile): DiskFile[] {
  const folder = dirname(file.location);
  const mayLead = (name: string): boolean =>
    LEADER.test(name) &&
    stemOf(name) === stemOf(file.path) &&
    !LEADER.test(file.path) &&
    !SELF_CONTAINED.test(file.path);
  return readdirSync(folder)
    .filter((name) => COMPANION.test(name) || mayLead(name))
    .filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
    .flatMap((name) => filesAt(join(folder, name)))
    .map((neighbour) => ({ ...neighbour, path: posix.join(posix.dirname(file.path), basename(neighbour.location)) }));
}

/** Someone who names "a.vhdr" means its data, markers and side files too, but no other recording in its folder. */
export async function addCompanions(session: Session, files: DiskFile[], namedPaths: string[]): Promise<void> {
  const locations = new Set(namedPaths.map((path) => resolve(path)));
  const named = files.filter(({ location }) => locations.has(location));
  const known = new Set(files.map(({ path }) => path));
  const neighbours = new Map(
    named
      .flatMap(neighboursOf)
      .filter(({ path }) => !known.has(path))
      .map((file) => [file.path, file]),
  );
  if (neighbours.size === 0) return;
  await session.add([...neighbours.values()]);
  const used = listRecordings(session)
    .sources.map(({ path, companions }) => [path, ...companions])
    .filter((paths) => paths.some((path) => known.has(path)));
  const wanted = new Set(used.flat());
  // A recording that still lacks a file or an answer has no list of companions, so its namesakes stay.
  const waiting = named.filter(({ path }) => !wanted.has(path)).map(({ path }) => stemOf(path));
  session.remove(
    [...neighbours.keys()].filter(
      (path) => !wanted.has(path) && !waiting.some((stem) => stemOf(path).replace(/[._]events$/, '') === stem),
    ),
  );
}
