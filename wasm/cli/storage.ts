import { existsSync, rmSync } from 'node:fs';
import { mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { checkJsonSize, parseJsonFile } from '../api/json-file.ts';
import { checkReport, problemOf, type Recipe, type Report, resolveRecipe, SulcusError } from '../api/node.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Writes beside `path` and then renames, so that a failure or Ctrl-C leaves what was there before. */
export async function writeWhole(path: string, content: Parameters<typeof writeFile>[1]): Promise<void> {
  const temporary = `${path}.${String(process.pid)}.part`;
  await mkdir(dirname(path), { recursive: true });
  const abandon = (signal: NodeJS.Signals): void => {
    rmSync(temporary, { force: true });
    process.kill(process.pid, signal);
  };
  // A run has its own way of stopping, which lets the write end.
  for (const signal of STOP_SIGNALS) if (process.listenerCount(signal) === 0) process.once(signal, abandon);
  try {
    await writeFile(temporary, content);
    await rename(temporary, path);
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, abandon);
    await rm(temporary, { force: true });
  }
}

async function readJsonObject(path: string): Promise<object> {
  const refusal = (cause: string): SulcusError => new SulcusError('bad_file', `${path} ${cause}`, path);
  if (!existsSync(path)) throw refusal('does not exist.');
  const stats = await stat(path);
  if (stats.isDirectory()) throw refusal('is a folder, where a JSON file is expected.');
  checkJsonSize(path, stats.size);
  const value = parseJsonFile(path, await readFile(path));
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw refusal('holds no JSON object.');
  return value;
}

/** A recipe file, or else the built-in recipe of that name. */
export async function readRecipe(nameOrPath: string): Promise<Recipe> {
  const isFile = /\.json$/i.test(nameOrPath) || (existsSync(nameOrPath) && (await stat(nameOrPath)).isFile());
  return resolveRecipe(isFile ? ((await readJsonObject(nameOrPath)) as Recipe) : nameOrPath);
}

export async function readReport(path: string): Promise<Report> {
  const value = await readJsonObject(path);
  try {
    return checkReport(value);
  } catch (error) {
    throw new SulcusError('bad_file', `${path}: ${problemOf(error).message}`, path);
  }
}
