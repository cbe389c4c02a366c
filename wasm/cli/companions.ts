import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, parse, posix, resolve } from 'node:path';
import { type DiskFile, filesAt, listRecordings, type Session } from '../api/node.ts';

const COMPANION = /(\.(eeg|dat|seg|vmrk|fdt|tsv|locs?|sfp)|[._]events\.(csv|txt)|_coordsystem\.json|-hypnogram\.edf)$/i;
const BIDS_FOLDER = /^(sub-.+|ses-.+|i?eeg)$/;
const BIDS_SIDE_FILE = /_((events|channels|electrodes)\.tsv|coordsystem\.json)$/;
const LEADER = /\.(vhdr|set)$/i;
const SELF_CONTAINED = /\.(edf|bdf|mat|csv|txt|sav|zip)$/i;

const stemOf = (path: string): string => parse(path).name.toLowerCase();

/** The wanted files of `folder`, as if they lay in the session's folder `at`. */
function filesIn(folder: string, at: string, isWanted: (name: string) => boolean): DiskFile[] {
  return readdirSync(folder)
    .filter((name) => isWanted(name) && statSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
    .flatMap((name) => filesAt(join(folder, name)))
    .map((file) => ({ ...file, path: posix.join(at, basename(file.location)) }));
}

function neighboursOf({ path, location }: DiskFile): DiskFile[] {
  const mayLead = (name: string): boolean =>
    LEADER.test(name) && stemOf(name) === stemOf(path) && !LEADER.test(path) && !SELF_CONTAINED.test(path);
  return filesIn(dirname(location), posix.dirname(path), (name) => COMPANION.test(name) || mayLead(name));
}

/** The side files that a BIDS recording inherits from the folders above it, the farthest first. */
function inheritedBy({ path, location }: DiskFile): DiskFile[] {
  const inherited: DiskFile[] = [];
  // The session's paths stop at what was named, so the files above that go to its top.
  let [folder, at] = [dirname(location), posix.dirname(path)];
  while (BIDS_FOLDER.test(basename(folder)) && !existsSync(join(folder, 'dataset_description.json'))) {
    [folder, at] = [dirname(folder), posix.dirname(at)];
    inherited.unshift(...filesIn(folder, at, (name) => BIDS_SIDE_FILE.test(name)));
  }
  return inherited;
}

/** Someone who names "a.vhdr" means its data, markers and side files too, but no other recording in its folder. */
export async function addCompanions(session: Session, files: DiskFile[], namedPaths: string[]): Promise<void> {
  const locations = new Set(namedPaths.map((path) => resolve(path)));
  const named = files.filter(({ location }) => locations.has(location));
  const oneOfEachFolder = new Map(
    files.filter(({ path }) => basename(path).startsWith('sub-')).map((file) => [dirname(file.location), file]),
  );
  const known = new Set(files.map(({ path }) => path));
  const neighbours = new Map(
    [...[...oneOfEachFolder.values()].flatMap(inheritedBy), ...named.flatMap(neighboursOf)]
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
