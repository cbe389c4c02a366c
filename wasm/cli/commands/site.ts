import { existsSync } from 'node:fs';
import { cp, readdir, rename, rm } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { type DiskFile, filesAt, SulcusError } from '../../api/node.ts';
import { builtSite } from '../built-site.ts';
import { samplesIndex } from '../samples.ts';
import { writeWhole } from '../storage.ts';
import { print, warn } from '../terminal.ts';

function lessonsIn(folder: string): DiskFile[] {
  const lessons = filesAt(folder).filter(({ path }) => /\.md$/i.test(path));
  const names = lessons.map(({ path }) => basename(path));
  const twice = names.find((name, at) => names.indexOf(name) !== at);
  if (twice) throw new SulcusError('mismatch', `${folder} has two lessons named ${twice}. Rename one.`, twice);
  if (lessons.length === 0) throw new SulcusError('missing_file', `${folder} has no lesson: no file ends in .md.`);
  return lessons;
}

async function fill(folder: string, samples: DiskFile[], lessons: DiskFile[]): Promise<void> {
  await cp(builtSite(), folder, { recursive: true });
  for (const { location, path } of samples) await cp(location, join(folder, 'samples', path), { dereference: true });
  for (const { location, path } of lessons)
    await cp(location, join(folder, 'lessons', basename(path)), { dereference: true });
  await writeWhole(join(folder, 'samples/index.json'), samplesIndex(samples));
  await writeWhole(
    join(folder, 'lessons/index.json'),
    JSON.stringify({ format: 1, lessons: lessons.map(({ path }) => basename(path)) }),
  );
}

async function writeSite(out: string, options: { data?: string; lessons?: string }): Promise<void> {
  if (existsSync(out) && (await readdir(out)).length > 0) {
    throw new SulcusError('mismatch', `${out} is not empty. Name a new folder, or empty this one.`);
  }
  const samples = options.data === undefined ? [] : filesAt(options.data);
  const lessons = options.lessons === undefined ? [] : lessonsIn(options.lessons);
  const draft = `${resolve(out)}.${String(process.pid)}.part`;
  try {
    await fill(draft, samples, lessons);
    await rename(draft, out);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  if (samples.length > 0)
    warn(`Whoever can open the site can download the ${String(samples.length)} files in its samples/.`);
  print(`The site is in ${out}. Copy it to any static host.`);
}

export default function register(program: Command): void {
  program
    .command('site')
    .description('write your own copy of the page, for any static host')
    .argument('<out>', 'a new folder')
    .option('--data <dir>', 'publish these recordings as one-click samples')
    .option('--lessons <dir>', 'add these Markdown lessons')
    .action(writeSite);
}
