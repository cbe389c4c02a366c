import { InvalidArgumentError, Option } from 'commander';
import { type Changes, filesAt, type Json, openSession, type Session } from '../api/node.ts';
import { addCompanions } from './companions.ts';

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export function commaList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((item) => item.trim())].filter((item) => item !== '');
}

function addChange(text: string, earlier: Changes = {}): Changes {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (key === undefined || value === undefined) throw new InvalidArgumentError('It must look like model.k=9.');
  try {
    return { ...earlier, [key.trim()]: JSON.parse(value) as Json };
  } catch {
    // Shells strip the quotes from "svm".
    if (/^\s*[[{]/.test(value)) throw new InvalidArgumentError('Its value is not valid JSON.');
    return { ...earlier, [key.trim()]: value };
  }
}

export const setOption = (): Option =>
  new Option('--set <key=json>', 'change a setting, such as steps.filter.low=9 (repeatable)').argParser(addChange);

export const threadsOption = (): Option =>
  new Option('--threads <n>', 'how many threads to use (default: one for each core)').argParser(wholeNumber);

export const jsonOption = (): Option => new Option('--json', 'print one JSON value');

/** Opens the files and folders at `paths` for the length of `work`. */
export async function withSession<Result>(
  paths: string[],
  threads: number | undefined,
  work: (session: Session) => Result | Promise<Result>,
): Promise<Result> {
  const files = filesAt(...paths);
  const session = await openSession({ threads });
  try {
    await session.add(files);
    await addCompanions(session, files, paths);
    return await work(session);
  } finally {
    session.close();
  }
}
