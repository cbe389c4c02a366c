import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Argument, type Command, InvalidArgumentError } from 'commander';
import { SulcusError } from '../../api/node.ts';
import { commaList } from '../options.ts';
import { writeWhole } from '../storage.ts';
import { print, warn } from '../terminal.ts';

const PHYSIONET = 'https://physionet.org/files/eegmmidb/1.0.0/';
const CREDIT =
  'EEG Motor Movement/Imagery Dataset, from PhysioNet: Schalk et al. 2004, Goldberger et al. 2000. ' +
  'Open Data Commons Attribution License v1.0.';

interface Options {
  subjects: number[];
  runs: number[];
  out: string;
  from: string;
}

/** Parses "3,4" and "14-18". */
function numbersUpTo(highest: number): (text: string) => number[] {
  return (text) =>
    commaList(text).flatMap((part) => {
      const [, first, last = first] = /^(\d+)(?:\s*[-–]\s*(\d+))?$/.exec(part) ?? [];
      const [from, to] = [Number(first), Number(last)];
      if (!(from >= 1 && from <= to && to <= highest)) {
        throw new InvalidArgumentError(`It must list numbers or ranges from 1 to ${String(highest)}, such as 3,7-9.`);
      }
      return Array.from({ length: to - from + 1 }, (_, step) => from + step);
    });
}

const sha256 = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

async function download(url: URL): Promise<Uint8Array> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${String(response.status)}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    const { message } = (error as { cause?: Error }).cause ?? (error as Error);
    throw new SulcusError('missing_file', `${url.href} could not be downloaded: ${message}.`);
  }
}

function fileOf(subject: number, run: number): string {
  const name = `S${String(subject).padStart(3, '0')}`;
  return `${name}/${name}R${String(run).padStart(2, '0')}.edf`;
}

async function fetchRuns(_dataSet: string, { subjects, runs, out, from }: Options): Promise<void> {
  const base = from.replace(/\/?$/, '/');
  const list = new TextDecoder().decode(await download(new URL('SHA256SUMS.txt', base)));
  const sums = new Map([...list.matchAll(/^([0-9a-f]{64})\s+\*?(\S+)/gm)].map(([, sum, path]) => [path, sum]));
  const paths = subjects.flatMap((subject) => runs.map((run) => fileOf(subject, run)));
  for (const path of paths) {
    const target = join(out, path);
    if (!sums.has(path)) throw new SulcusError('missing_file', `${path} is not in SHA256SUMS.txt.`, path);
    if (existsSync(target)) {
      if (sha256(await readFile(target)) === sums.get(path)) continue;
      throw new SulcusError(
        'bad_file',
        `${target} is not PhysioNet's file of that name. Move it away, and try again.`,
        path,
      );
    }
    warn(`Downloading ${path}`);
    const bytes = await download(new URL(path, base));
    if (sha256(bytes) !== sums.get(path)) {
      throw new SulcusError('bad_file', `${path} does not match its SHA-256 sum, and was not saved.`, path);
    }
    await writeWhole(target, bytes);
  }
  await writeWhole(join(out, 'CREDIT.md'), `${CREDIT}\n${PHYSIONET}\n`);
  print(`${String(paths.length)} checked files are in ${out}.\n${CREDIT}`);
}

export default function register(program: Command): void {
  program
    .command('fetch')
    .description("download PhysioNet's motor imagery recordings, and check their hashes")
    .addArgument(new Argument('<data-set>').choices(['eegmmidb']))
    .option('--subjects <list>', 'such as 14-18', numbersUpTo(109), [14, 15, 16, 17, 18])
    .option('--runs <list>', 'such as 3,4', numbersUpTo(14), [3, 4, 7, 8, 11, 12])
    .option('--out <dir>', 'where to put them', 'eegmmidb')
    .option('--from <url>', 'a mirror', PHYSIONET)
    .action(fetchRuns);
}
