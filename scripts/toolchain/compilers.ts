import { realpathSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { installed, onPath, run } from '../shell.ts';
import { condaForge, condaProgram, debian, release, required } from './routes.ts';

/** Pinned, since the compiler's maths library decides the last bits of every result. */
export const EMSCRIPTEN_VERSION = '4.0.9';

export interface Emscripten {
  /** The folder that holds em++. */
  root: string;
  env: NodeJS.ProcessEnv;
}

function emscriptenInstalled(): Emscripten | undefined {
  const compiler = installed('em++', new RegExp(`\\) ${EMSCRIPTEN_VERSION}\\b`));
  return compiler === undefined ? undefined : { root: dirname(realpathSync(compiler)), env: {} };
}

function emscriptenFromConda(): Emscripten | undefined {
  const folder = condaForge('emscripten', [`emscripten=${EMSCRIPTEN_VERSION}`]);
  // That package pins Binaryen 117, which fails to link an optimised build.
  const binaryen = folder && condaForge('binaryen', ['binaryen=121']);
  if (!folder || !binaryen) return undefined;
  const env = { EM_BINARYEN_ROOT: binaryen, PATH: [join(folder, 'bin'), process.env.PATH].join(delimiter) };
  return { root: dirname(realpathSync(join(folder, 'bin/em++'))), env };
}

function emscriptenFromMakers(): Emscripten {
  const sdk = release('emsdk', 'https://github.com/emscripten-core/emsdk', EMSCRIPTEN_VERSION, (folder) => {
    for (const verb of ['install', 'activate']) run(join(folder, 'emsdk'), [verb, EMSCRIPTEN_VERSION]);
  });
  return { root: join(sdk, 'upstream/emscripten'), env: { EM_CONFIG: join(sdk, '.emscripten') } };
}

export function emscripten(): Emscripten {
  return required(`Emscripten ${EMSCRIPTEN_VERSION}`, [emscriptenInstalled, emscriptenFromConda, emscriptenFromMakers]);
}

export function nativeCompiler(): string {
  return required('a C++20 compiler', [
    () => onPath('c++'),
    () => condaProgram('compiler', ['cxx-compiler'], 'c++'),
    () => debian(['g++'], 'g++'),
  ]);
}

function cmakeFromMakers(): string {
  const folder = release('cmake', 'https://github.com/Kitware/CMake', 'v3.31.6', (cwd) => {
    const env = { ...process.env, CXX: nativeCompiler() };
    run('./bootstrap', [`--parallel=${String(availableParallelism())}`, '--', '-DCMAKE_USE_OPENSSL=OFF'], { cwd, env });
    run('make', [`-j${String(availableParallelism())}`], { cwd, env });
  });
  return join(folder, 'bin/cmake');
}

export function cmake(): string {
  const recent = (): string | undefined => installed('cmake', /version (3\.(2[4-9]|[3-9]\d)|[4-9])/);
  return required('CMake 3.24 or later', [
    recent,
    () => condaProgram('cmake', ['cmake'], 'cmake'),
    () => debian(['cmake'], 'cmake') && recent(),
    cmakeFromMakers,
  ]);
}

/** CMake's options for a build tool. */
export function generator(): string[] {
  const tool = required('Ninja or Make', [
    () => onPath('ninja', 'make'),
    () => condaProgram('ninja', ['ninja'], 'ninja'),
    () => debian(['ninja-build'], 'ninja'),
  ]);
  return ['-G', tool.endsWith('ninja') ? 'Ninja' : 'Unix Makefiles', `-DCMAKE_MAKE_PROGRAM=${tool}`];
}
