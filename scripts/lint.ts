import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { filesUnder } from './compile.ts';
import { packageProgram, succeeds } from './shell.ts';
import { conclude, tallyOf } from './tally.ts';
import { clangTool } from './toolchain/checkers.ts';
import { emscripten } from './toolchain/compilers.ts';
import { catch2, headers } from './toolchain/libraries.ts';

const COMMON_FLAGS = ['-std=c++20', '-Wall', '-Wextra', '-Wno-missing-field-initializers', '-Icore', '-Itests/core'];

/** conda-forge's clang looks for a sysroot of its own, unless it is told to use the machine's. */
const NATIVE_FLAGS =
  process.platform === 'linux'
    ? ['--gcc-toolchain=/usr', '--sysroot=/', `--target=${process.arch === 'arm64' ? 'aarch64' : 'x86_64'}-linux-gnu`]
    : [];

async function bindingsFlags(): Promise<string[]> {
  const { root, env } = emscripten();
  const { stdout } = await promisify(execFile)(join(root, 'em++'), ['--cflags'], { env: { ...process.env, ...env } });
  return [...stdout.trim().split(/\s+/), '-fexceptions'];
}

async function clangTidy(sources: string[]): Promise<boolean> {
  const program = clangTool('clang-tidy');
  const common = [...COMMON_FLAGS, '-isystem', headers()];
  const native = [...NATIVE_FLAGS, '-idirafter', join(catch2(), 'include')];
  const bindings = await bindingsFlags();
  const waiting = [...sources];
  let clean = true;
  const work = async (): Promise<void> => {
    for (let source = waiting.pop(); source; source = waiting.pop()) {
      const args = ['--quiet', source, '--', ...common, ...(source.startsWith('wasm/') ? bindings : native)];
      await promisify(execFile)(program, args, { maxBuffer: 2 ** 26 }).catch(
        (error: { stdout: string; message: string }) => {
          console.log(error.stdout || error.message);
          clean = false;
        },
      );
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return clean;
}

export default async function lint(): Promise<void> {
  const cpp = filesUnder('core', 'wasm', 'tests').filter((path) => /\.[ch]pp$/.test(path));
  const checks = {
    'clang-format': () => succeeds(clangTool('clang-format'), ['--dry-run', '--Werror', ...cpp]),
    Prettier: () =>
      succeeds(packageProgram('prettier'), ['--check', '**/*.{ts,tsx,js,mjs,css,html}', 'examples/recipes']),
    tsc: () => succeeds(packageProgram('tsc'), []),
    ESLint: () => succeeds(packageProgram('eslint'), ['--max-warnings=0']),
    'clang-tidy': () => clangTidy(cpp.filter((path) => path.endsWith('.cpp'))),
  };
  const tallies = [];
  for (const [name, check] of Object.entries(checks)) {
    const passed = await check();
    console.log(`${name} ${passed ? 'found nothing' : 'FAILED'}.`);
    tallies.push(tallyOf(passed));
  }
  conclude('lint', tallies);
}
