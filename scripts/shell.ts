import { execFileSync, type ExecFileSyncOptions, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Output goes to standard error, so that a task's own standard output can be JSON. */
export function run(program: string, args: string[], options: ExecFileSyncOptions = {}): void {
  execFileSync(program, args, { stdio: ['ignore', 2, 2], ...options });
}

/** Runs a program that talks to the user, and says whether it succeeded. */
export function succeeds(program: string, args: string[], env: NodeJS.ProcessEnv = {}): boolean {
  return spawnSync(program, args, { stdio: 'inherit', env: { ...process.env, ...env } }).status === 0;
}

export function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** The program, if it is installed and `--version` shows one that `pattern` matches. */
export function installed(name: string, pattern: RegExp): string | undefined {
  const path = onPath(name);
  return path && pattern.test(spawnSync(path, ['--version'], { encoding: 'utf8' }).stdout) ? path : undefined;
}

export const packageProgram = (name: string): string => join('node_modules/.bin', name);
