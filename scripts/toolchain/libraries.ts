import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { run } from '../shell.ts';
import { cmake, generator, nativeCompiler } from './compilers.ts';
import { cached, condaForge, debianFiles, release, required } from './routes.ts';

/** Pinned, and so never the system's own: Eigen's version decides the order of sums, and with it the digest. */
export const HEADER_LIBRARIES = [
  {
    name: 'eigen',
    version: '5.0.1',
    tag: '5.0.1',
    repository: 'https://gitlab.com/libeigen/eigen',
    folder: 'Eigen',
    packaged: 'include/eigen3',
    released: '.',
  },
  {
    name: 'xsimd',
    version: '14.2.0',
    tag: '14.2.0',
    repository: 'https://github.com/xtensor-stack/xsimd',
    folder: 'xsimd',
  },
  {
    name: 'nlohmann_json',
    version: '3.12.0',
    tag: 'v3.12.0',
    repository: 'https://github.com/nlohmann/json',
    folder: 'nlohmann',
  },
  {
    name: 'fast_float',
    version: '8.1.0',
    tag: 'v8.1.0',
    repository: 'https://github.com/fastfloat/fast_float',
    folder: 'fast_float',
  },
];

function headersOf({
  name,
  version,
  tag,
  repository,
  folder,
  packaged,
  released,
}: (typeof HEADER_LIBRARIES)[number]): string {
  const packages = HEADER_LIBRARIES.map((library) => `${library.name}=${library.version}`);
  return required(`${name} ${version}`, [
    () => {
      const prefix = condaForge('libraries', packages);
      return prefix && join(prefix, packaged ?? 'include', folder);
    },
    () => join(release(name, repository, tag), released ?? 'include', folder),
  ]);
}

function kissFft(): string {
  const system = '/usr/include/kissfft';
  return required('KissFFT', [
    () => (existsSync(join(system, 'kissfft.hh')) ? system : undefined),
    () => {
      const root = debianFiles('libkissfft-dev');
      return root && join(root, system);
    },
    () => release('kissfft', 'https://github.com/mborgerding/kissfft', '131.1.0'),
  ]);
}

/** A folder of links to just these libraries: a whole include/ on Emscripten's path would bring the host's headers. */
export function headers(): string {
  const links = [
    ...HEADER_LIBRARIES.map((library) => [library.folder, headersOf(library)] as const),
    ['kissfft', kissFft()] as const,
  ];
  return cached('include', `links to ${links.map(([, target]) => target).join(', ')}`, (folder) => {
    mkdirSync(folder);
    for (const [name, target] of links) symlinkSync(target, join(folder, name));
  });
}

function catch2FromMakers(): string {
  const source = release('catch2', 'https://github.com/catchorg/Catch2', 'v3.8.1', (cwd) => {
    const options = [
      `-DCMAKE_CXX_COMPILER=${nativeCompiler()}`,
      '-DCMAKE_CXX_STANDARD=20',
      '-DCMAKE_INSTALL_PREFIX=installed',
    ];
    run(cmake(), ['-B', 'build', ...generator(), ...options], { cwd });
    run(cmake(), ['--build', 'build', '--target', 'install', '--parallel', String(availableParallelism())], { cwd });
  });
  return join(source, 'installed');
}

/** The prefix under which it is installed. */
export function catch2(): string {
  return required('Catch2 3', [
    () =>
      ['/usr', '/usr/local', '/opt/homebrew'].find((prefix) =>
        existsSync(join(prefix, 'include/catch2/catch_all.hpp')),
      ),
    () => condaForge('catch2', ['catch2=3']),
    catch2FromMakers,
  ]);
}
