import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { run } from './shell.ts';
import { cmake, emscripten, EMSCRIPTEN_VERSION, generator, nativeCompiler } from './toolchain/compilers.ts';
import { catch2, HEADER_LIBRARIES, headers } from './toolchain/libraries.ts';
import { cacheFolder } from './toolchain/routes.ts';

const ENGINE = 'dist/engine';
const ENGINES_KEPT = 5;

export function filesUnder(...folders: string[]): string[] {
  const paths = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  return paths.filter((path) => statSync(path).isFile()).sort();
}

function compile(folder: string, options: string[], extraEnv: NodeJS.ProcessEnv = {}): void {
  const env = { ...process.env, ...extraEnv };
  run(cmake(), ['-B', folder, '--log-level=WARNING', ...generator(), `-DSULCUS_HEADERS=${headers()}`, ...options], {
    env,
  });
  run(cmake(), ['--build', folder, '--parallel', String(availableParallelism())], { env });
}

function engineFingerprint(): string {
  const hash = createHash('sha256').update(JSON.stringify([EMSCRIPTEN_VERSION, HEADER_LIBRARIES]));
  for (const path of ['CMakeLists.txt', 'wasm/CMakeLists.txt', ...filesUnder('core', 'wasm/bindings')]) {
    hash.update(`${path}\0`).update(readFileSync(path));
  }
  return hash.digest('hex').slice(0, 20);
}

function forgetOldEngines(store: string): void {
  const newestFirst = readdirSync(store)
    .map((name) => join(store, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of newestFirst.slice(ENGINES_KEPT)) rmSync(old, { recursive: true });
}

/** Both builds of the engine. The cache keeps them by their source, so another clone of it compiles nothing. */
export function compileEngine(): void {
  const store = join(cacheFolder(), 'engines');
  const kept = join(store, engineFingerprint());
  rmSync(ENGINE, { recursive: true, force: true });
  if (existsSync(kept)) {
    cpSync(kept, ENGINE, { recursive: true });
    return;
  }
  const { root, env } = emscripten();
  console.error('Compiling the engine. The first time takes some minutes.');
  const toolchain = join(root, 'cmake/Modules/Platform/Emscripten.cmake');
  compile('build/wasm', [`-DCMAKE_TOOLCHAIN_FILE=${toolchain}`, '-DSULCUS_QUICK_LINK=OFF'], env);
  cpSync(ENGINE, `${kept}.part`, { recursive: true });
  renameSync(`${kept}.part`, kept);
  forgetOldEngines(store);
}

/** Gives the program's path, where a Clang with libFuzzer is to be had. conda-forge's Emscripten brings one. */
export function compileFuzzer(): string | undefined {
  const clang = join(emscripten().root, '../../bin/clang++');
  if (process.platform !== 'linux' || !existsSync(clang)) return undefined;
  compile('build/fuzz', ['-S', 'tests/fuzz', `-DCMAKE_CXX_COMPILER=${clang}`]);
  return 'build/fuzz/fuzz_files';
}

/** Gives the paths of the Catch2 programs. */
export function compileNativeTests(): string[] {
  compile('build/native', [`-DCMAKE_CXX_COMPILER=${nativeCompiler()}`, `-DCatch2_ROOT=${catch2()}`]);
  return filesUnder('build/native/bin');
}
