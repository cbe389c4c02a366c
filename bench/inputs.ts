import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** A path among the real recordings. */
export function realData(...parts: string[]): string {
  const root = process.env.SULCUS_TEST_DATA;
  if (!root) throw new Error('Set SULCUS_TEST_DATA to a folder that holds eegmmidb/; docs/development.md says how.');
  return join(root, ...parts);
}

export function physioNetRun(subject: number, run: number): string {
  const name = `S${String(subject).padStart(3, '0')}`;
  return realData('eegmmidb', name, `${name}R${String(run).padStart(2, '0')}.edf`);
}

/** Runs the built command, start-up and all, and gives what it prints. */
export async function runCommand(...args: string[]): Promise<string> {
  return (await promisify(execFile)(process.execPath, ['dist/js/sulcus.js', ...args], { maxBuffer: 2 ** 28 })).stdout;
}

export async function command<Value>(...args: string[]): Promise<Value> {
  return JSON.parse(await runCommand(...args, '--json')) as Value;
}

/** Throws unless no value differs by more than `tolerance` times the largest expected one. */
export function assertClose(actual: ArrayLike<number>, expected: ArrayLike<number>, tolerance: number): void {
  if (actual.length !== expected.length || expected.length === 0) {
    throw new Error(`There are ${String(actual.length)} values against the peer's ${String(expected.length)}.`);
  }
  let [largest, worst] = [0, 0];
  for (let at = 0; at < expected.length; at++) {
    largest = Math.max(largest, Math.abs(expected[at] ?? NaN));
    worst = Math.max(worst, Math.abs((actual[at] ?? NaN) - (expected[at] ?? NaN)));
  }
  if (!(worst <= tolerance * largest))
    throw new Error(`The results differ by ${String(worst / largest)} of their size.`);
}
