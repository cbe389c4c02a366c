// The one script in plain JavaScript: it installs the npm packages, tsx among them, and then runs a task in TypeScript.
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** @type {(path: string) => number} */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// Under `prepare`, npm has just installed them itself.
if (
  process.env.npm_lifecycle_event !== 'prepare' &&
  modified('node_modules/.package-lock.json') < modified('package-lock.json')
) {
  console.error('Installing the npm packages in node_modules.');
  execFileSync('npm', ['ci', '--ignore-scripts', '--include=dev'], { stdio: ['ignore', 2, 2] });
}

const { register } = await import('tsx/esm/api');
register();
const [task, ...args] = process.argv.slice(2);
try {
  /** @type {{default: (args: string[]) => unknown}} */
  const script = await import(`./${task}.ts`);
  await script.default(args);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
