import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { onPath, run } from '../shell.ts';

/** Shared by all clones. */
export const cacheFolder = (): string =>
  process.env.SULCUS_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'sulcus');

/** A way to get a tool. It gives nothing where it doesn't apply on this machine. */
export type Route<Tool> = () => Tool | undefined;

export function firstThatServes<Tool>(routes: Route<Tool>[]): Tool | undefined {
  for (const route of routes) {
    try {
      const tool = route();
      if (tool !== undefined) return tool;
    } catch (error) {
      console.error(`That failed, so the next way is tried: ${String(error)}`);
    }
  }
  return undefined;
}

export function required<Tool>(name: string, routes: Route<Tool>[]): Tool {
  const tool = firstThatServes(routes);
  if (tool === undefined) throw new Error(`Sulcus needs ${name}, and could not install it. Install it, and try again.`);
  return tool;
}

/** Fills a folder of the cache, unless it already holds `what`. An interrupted attempt starts afresh. */
export function cached(name: string, what: string, fill: (folder: string) => void): string {
  const folder = join(cacheFolder(), name);
  const stamp = `${folder}.installed`;
  if (existsSync(folder) && existsSync(stamp) && readFileSync(stamp, 'utf8') === what) return folder;
  console.error(`Installing ${what} in ${folder}.`);
  for (const stale of [stamp, folder]) rmSync(stale, { recursive: true, force: true });
  mkdirSync(cacheFolder(), { recursive: true });
  fill(folder);
  writeFileSync(stamp, what);
  return folder;
}

export function condaForge(name: string, packages: string[]): string | undefined {
  const conda = onPath('micromamba', 'mamba', 'conda');
  return (
    conda &&
    cached(name, `${packages.join(' ')} from conda-forge`, (folder) => {
      run(conda, [
        'create',
        '--yes',
        '--quiet',
        '--prefix',
        folder,
        '--override-channels',
        '--channel',
        'conda-forge',
        ...packages,
      ]);
    })
  );
}

export function condaProgram(name: string, packages: string[], program: string): string | undefined {
  const folder = condaForge(name, packages);
  return folder && join(folder, 'bin', program);
}

function aptAsRoot(args: string[]): void {
  const command = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '--quiet=2', ...args];
  const [program = '', ...rest] = process.getuid?.() === 0 ? command : ['sudo', ...command];
  run(program, rest, { stdio: ['inherit', 2, 2] });
}

/** Installs Debian's packages for the whole machine, and gives the program's path. */
export function debian(packages: string[], program: string): string | undefined {
  if (!onPath('apt-get')) return undefined;
  console.error(`Installing Debian's ${packages.join(', ')} with apt-get.`);
  aptAsRoot(['update']);
  aptAsRoot(['install', '--yes', '--no-install-recommends', ...packages]);
  return onPath(program);
}

/** Unpacks a Debian package into the cache. That needs no root, once apt has its lists. */
export function debianFiles(name: string): string | undefined {
  if (!onPath('apt-get')) return undefined;
  return cached(name, `Debian's ${name}`, (folder) => {
    mkdirSync(folder);
    if (process.getuid?.() === 0) aptAsRoot(['update']);
    run('apt-get', ['download', name], { cwd: folder });
    run('dpkg', ['-x', ...readdirSync(folder), '.'], { cwd: folder });
  });
}

/** The makers' own release, by its tag. */
export function release(name: string, repository: string, tag: string, setUp?: (folder: string) => void): string {
  return cached(`${name}-release`, `${name} ${tag} from ${repository}`, (folder) => {
    run('git', [
      '-c',
      'advice.detachedHead=false',
      'clone',
      '--quiet',
      '--depth=1',
      '--branch',
      tag,
      repository,
      folder,
    ]);
    setUp?.(folder);
  });
}
