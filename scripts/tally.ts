import { mkdirSync, writeFileSync } from 'node:fs';

export interface Tally {
  passed: number;
  failed: number;
  skipped: number;
}

export const tallyOf = (passed: boolean): Tally => ({ passed: Number(passed), failed: Number(!passed), skipped: 0 });

/** Prints the sum, sets the exit status, and leaves the three counts in build/ for .ci/run to add up. */
export function conclude(task: string, tallies: Tally[]): void {
  const sum = (kind: keyof Tally): string => String(tallies.reduce((total, tally) => total + tally[kind], 0));
  mkdirSync('build', { recursive: true });
  writeFileSync(`build/${task}.tally`, `${sum('passed')} ${sum('failed')} ${sum('skipped')}\n`);
  console.log(`${task}: ${sum('passed')} passed, ${sum('failed')} failed, ${sum('skipped')} skipped`);
  if (sum('failed') !== '0') process.exitCode = 1;
}
