import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { onPath } from '../../scripts/shell.ts';
import { emscripten, EMSCRIPTEN_VERSION } from '../../scripts/toolchain/compilers.ts';
import { HEADER_LIBRARIES, headers } from '../../scripts/toolchain/libraries.ts';
import { cached } from '../../scripts/toolchain/routes.ts';
import { scratchFolder } from '../support/cli.ts';

afterEach(() => vi.unstubAllEnvs());

/** A machine with git and nothing else, on which git may only use local stand-ins for the makers' repositories. */
function bareMachine() {
  const root = scratchFolder();
  mkdirSync(join(root, 'bin'));
  symlinkSync(onPath('git'), join(root, 'bin/git'));
  const gitConfig = `[url "file://${root}/makers/"]\ninsteadOf = https://\n[user]\nname = Test\nemail = test@example.invalid\n`;
  writeFileSync(join(root, 'gitconfig'), gitConfig);
  const env = {
    PATH: join(root, 'bin'),
    SULCUS_CACHE: join(root, 'cache'),
    GIT_CONFIG_GLOBAL: join(root, 'gitconfig'),
    GIT_ALLOW_PROTOCOL: 'file',
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);

  const publish = (repository, tag, path, text) => {
    const cwd = join(root, 'makers', repository.replace('https://', ''));
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text, { mode: 0o755 });
    for (const args of [
      ['init', '-q'],
      ['add', '.'],
      ['commit', '-qm', 'Release'],
      ['tag', tag],
    ])
      execFileSync('git', args, { cwd });
  };
  return { root, publish };
}

test("without conda, Emscripten comes from its makers' pinned release, once", () => {
  const { root, publish } = bareMachine();
  publish(
    'https://github.com/emscripten-core/emsdk',
    EMSCRIPTEN_VERSION,
    'emsdk',
    `#!/bin/sh\necho "$@" >> ${root}/calls\n`,
  );
  expect(emscripten().root).toBe(join(root, 'cache/emsdk-release/upstream/emscripten'));
  emscripten();
  expect(readFileSync(join(root, 'calls'), 'utf8')).toBe(
    `install ${EMSCRIPTEN_VERSION}\nactivate ${EMSCRIPTEN_VERSION}\n`,
  );
});

test('an installed Emscripten of the right version comes first', () => {
  const { root } = bareMachine();
  writeFileSync(join(root, 'bin/em++'), `#!/bin/sh\necho "emcc (Emscripten) ${EMSCRIPTEN_VERSION} ()"\n`, {
    mode: 0o755,
  });
  expect(emscripten().root).toBe(join(root, 'bin'));
});

test('where no way serves, the message names the tool', () => {
  bareMachine();
  expect(emscripten).toThrow(/needs Emscripten/);
});

test("without conda, the headers come from their makers' pinned releases", () => {
  const { publish } = bareMachine();
  for (const { repository, tag, folder, released = 'include' } of HEADER_LIBRARIES)
    publish(repository, tag, join(released, folder, 'header'), tag);
  publish('https://github.com/mborgerding/kissfft', '131.1.0', 'kissfft.hh', '');
  const include = headers();
  for (const { folder, tag } of HEADER_LIBRARIES)
    expect(readFileSync(join(include, folder, 'header'), 'utf8')).toBe(tag);
  expect(existsSync(join(include, 'kissfft/kissfft.hh'))).toBe(true);
});

test('an interrupted installation starts afresh', () => {
  bareMachine();
  const interrupted = (folder) => {
    mkdirSync(join(folder, 'half'), { recursive: true });
    throw new Error('interrupted');
  };
  expect(() => cached('tool', 'a tool', interrupted)).toThrow('interrupted');
  expect(
    existsSync(
      join(
        cached('tool', 'a tool', (folder) => mkdirSync(folder)),
        'half',
      ),
    ),
  ).toBe(false);
});
