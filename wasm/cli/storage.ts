import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { parseJsonFile } from '../api/json-file.ts';
import { checkReport, problemOf, type Recipe, type Report, resolveRecipe, SulcusError } from '../api/node.ts';

const LARGEST_JSON_BYTES = 2 ** 28;

/** Writes beside `path` and then renames, so that a failure leaves what was there before. */
export async function writeWhole(path: string, content: Parameters<typeof writeFile>[1]): Promise<void> {
  const temporary = `${path}.${String(process.pid)}.part`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(temporary, content);
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}

export async function readJsonObject(path: string): Promise<object> {
  const refusal = (cause: string): SulcusError => new SulcusError('bad_file', `${path} ${cause}`, path);
  if (!existsSync(path)) throw refusal('does not exist.');
  const stats = await stat(path);
  if (stats.isDirectory()) throw refusal('is a folder, where a JSON file is expected.');
  if (stats.size > LARGEST_JSON_BYTES) throw refusal('is larger than 256 MB, the limit for a JSON file.');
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
