import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { projectRoot } from './cli.ts';

/** The Python with MNE and the other peers, which `npm test` sets up where it can: `describe.skipIf(!hasPeers)`. */
export const peerPython = process.env.SULCUS_PYTHON;
export const hasPeers = Boolean(peerPython);

/** Runs a script of tests/peers/, which reads one JSON value from standard input and prints another. */
export function python(script, input = null) {
  const json = JSON.stringify(input, (_, value) => (ArrayBuffer.isView(value) ? Array.from(value) : value));
  const options = { input: json, encoding: 'utf8', maxBuffer: 2 ** 29 };
  return JSON.parse(execFileSync(peerPython, [join(projectRoot, 'tests/peers', script)], options));
}
