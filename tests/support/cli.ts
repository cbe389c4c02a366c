import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));
export const cliPath = join(projectRoot, 'dist/js/sulcus.js');

/** Runs a program to its end, whatever its exit status. */
export function execute(program, args, options = {}) {
  return new Promise((resolve) => {
    execFile(program, args, { maxBuffer: 2 ** 28, ...options }, (error, stdout, stderr) => {
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr });
    });
  });
}

export const sulcus = (...args) => execute(process.execPath, [cliPath, ...args]);

/** An empty folder that lasts as long as the running test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'sulcus-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts `sulcus serve` on a free port for the running test, and gives its address. */
export async function serve(args = [], program = cliPath) {
  const server = spawn(process.execPath, [program, 'serve', '--port', '0', ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => server.kill());
  const [line] = await once(server.stdout, 'data');
  return /http:\S+/.exec(line)[0];
}
