import { cpSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chooseFiles, useBrowser } from '../support/browser.ts';
import { execute, projectRoot, scratchFolder, serve, sulcus } from '../support/cli.ts';

const visit = useBrowser();

/** Without the variables of the `npm test` that runs this. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|command|config_local_prefix)/i.test(name)),
);

async function succeed(cwd, program, ...args) {
  const { status, stdout, stderr } = await execute(program, args, { cwd, env });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

/** The project's source as it stands, without what has been built. */
async function copyOfSource(folder) {
  const paths = await succeed(projectRoot, 'git', 'ls-files', '--cached', '--others', '--exclude-standard', '-z');
  for (const path of paths.split('\0').filter(Boolean)) cpSync(join(projectRoot, path), join(folder, path));
  return folder;
}

/** Installs `source` outside the checkout, and checks that its command runs study 1 and serves the page. */
async function installed(folder, source) {
  const app = join(folder, 'app');
  mkdirSync(app);
  writeFileSync(join(app, 'package.json'), '{"private": true, "type": "module"}');
  await succeed(app, 'npm', 'install', '--prefer-offline', source);

  const data = join(folder, 'simulated');
  await sulcus('simulate', 'motor-imagery', data);
  const { digest } = JSON.parse((await sulcus('run', 'motor-imagery/original', data, '--json')).stdout);
  const command = join(app, 'node_modules/.bin/sulcus');
  expect(
    JSON.parse(await succeed(app, command, 'run', 'motor-imagery/original', data, '--json', '--out', 'out')).digest,
  ).toBe(digest);
  expect(await (await fetch(await serve([], command))).text()).toMatch(/<title>Sulcus/);
  return { app, data, digest };
}

test('the packed package runs, serves, and imports with its types in Node and in a Vite app', async () => {
  const folder = scratchFolder();
  // Packed from a copy without scripts, since `prepare` would build again under the other tests.
  const source = await copyOfSource(join(folder, 'source'));
  cpSync(join(projectRoot, 'dist'), join(source, 'dist'), { recursive: true });
  await succeed(source, 'npm', 'pkg', 'delete', 'scripts.prepare');
  const archive = (await succeed(source, 'npm', 'pack', '--silent')).trim();
  const { app, data, digest } = await installed(folder, join(source, archive));

  const tool = (name) => join(projectRoot, 'node_modules/.bin', name);
  cpSync(join(projectRoot, 'examples/node/study.ts'), join(app, 'study.ts'));
  cpSync(join(projectRoot, 'examples/vite'), app, {
    recursive: true,
    filter: (path) => !path.endsWith('package.json'),
  });
  await succeed(app, 'ln', '-s', join(projectRoot, 'node_modules/vite'), 'node_modules/vite');
  expect(await succeed(app, tool('tsx'), 'study.ts', data)).toContain(digest);
  const strictly = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2023', '--types', 'node'];
  await succeed(
    app,
    tool('tsc'),
    ...strictly,
    '--typeRoots',
    join(projectRoot, 'node_modules/@types'),
    'study.ts',
    'worker.ts',
  );

  await succeed(app, tool('vite'), 'build');
  const page = await visit('', { site: { folder: join(app, 'dist') } });
  const recordings = readdirSync(data, { recursive: true }).filter((name) => name.endsWith('.edf'));
  await chooseFiles(
    page,
    recordings.map((name) => join(data, name)),
  );
  await expect.poll(() => page.locator('output').textContent(), { timeout: 60_000 }).toContain(digest);
});

test('the package installs from a git URL', async () => {
  const folder = scratchFolder();
  const repository = await copyOfSource(join(folder, 'repository'));
  await succeed(repository, 'git', 'init', '--quiet');
  await succeed(repository, 'git', 'add', '.');
  await succeed(
    repository,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '--quiet',
    '-m',
    'Source',
  );
  await installed(folder, `git+file://${repository}`);
});
