import { existsSync, readFileSync, rmSync } from 'node:fs';
import build from './build.ts';
import { compileFuzzer, compileNativeTests } from './compile.ts';
import { packageProgram, succeeds } from './shell.ts';
import { conclude, type Tally, tallyOf } from './tally.ts';
import { checkersEnvironment, installSnakemake } from './toolchain/checkers.ts';

const RESULTS = 'build/results.json';

/** A runner that crashes, or fails outside any test, counts as one failure. */
function counted(run: () => boolean, read: (results: string) => Tally): Tally {
  rmSync(RESULTS, { force: true });
  const succeeded = run();
  try {
    const tally = existsSync(RESULTS) ? read(readFileSync(RESULTS, 'utf8')) : tallyOf(false);
    return { ...tally, failed: Math.max(tally.failed, Number(!succeeded)) };
  } catch {
    return tallyOf(false);
  }
}

function runCatch2(program: string): Tally {
  console.log(program);
  return counted(
    () => succeeds(program, ['--reporter', 'console', '--reporter', `JSON::out=${RESULTS}`]),
    (results) =>
      (JSON.parse(results) as { 'test-run': { totals: { 'test-cases': Tally } } })['test-run'].totals['test-cases'],
  );
}

function runFuzzer(program: string | undefined): Tally {
  if (program === undefined) return { passed: 0, failed: 0, skipped: 1 };
  return tallyOf(succeeds(packageProgram('tsx'), ['tests/fuzz/run.ts', program]));
}

function runVitest(filters: string[]): Tally {
  const args = ['run', '--reporter=default', '--reporter=json', `--outputFile.json=${RESULTS}`, ...filters];
  return counted(
    () => succeeds(packageProgram('vitest'), args, checkersEnvironment()),
    (results) => {
      const counts = JSON.parse(results) as Record<`num${'Passed' | 'Failed' | 'Pending'}Tests`, number>;
      return { passed: counts.numPassedTests, failed: counts.numFailedTests, skipped: counts.numPendingTests };
    },
  );
}

/** With arguments, only the Vitest files that they match. */
export default async function test(filters: string[]): Promise<void> {
  await build();
  installSnakemake();
  const native = filters.length === 0 ? [...compileNativeTests().map(runCatch2), runFuzzer(compileFuzzer())] : [];
  conclude('test', [...native, runVitest(filters)]);
}
