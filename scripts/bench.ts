import build, { bundle } from './build.ts';
import { succeeds } from './shell.ts';
import { checkersEnvironment } from './toolchain/checkers.ts';

export default async function bench(args: string[]): Promise<void> {
  await build();
  bundle('bench');
  process.exitCode = succeeds(process.execPath, ['build/bench/main.js', ...args], checkersEnvironment()) ? 0 : 1;
}
