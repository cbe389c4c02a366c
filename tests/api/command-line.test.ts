import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { projectRoot, scratchFolder, sulcus } from '../support/cli.ts';
import { testSession } from '../support/session.ts';

async function simulatedFolder() {
  const folder = scratchFolder();
  await sulcus('simulate', 'motor-imagery', join(folder, 'data'), '--subjects', '2');
  return { folder, data: join(folder, 'data') };
}

function expectRefusal({ status, stdout, stderr }, message) {
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
}

describe('sulcus run', () => {
  test('prints the report that the API gives, on any number of threads', async () => {
    const { data } = await simulatedFolder();
    const expected = await (await testSession([data])).run('motor-imagery/original');
    for (const threads of [1, 5]) {
      const { stdout } = await sulcus('run', 'motor-imagery/original', data, '--json', '--threads', String(threads));
      expect(JSON.parse(stdout)).toMatchObject({ digest: expected.digest, metrics: expected.metrics, threads });
    }
    expect((await sulcus('run', 'motor-imagery/original', data)).stdout).toMatch(/simulated/i);
  });

  test('takes --only and --set', async () => {
    const { data } = await simulatedFolder();
    const { stdout } = await sulcus(
      'run',
      'motor-imagery/original',
      data,
      '--only',
      'six,k3',
      '--set',
      'steps.filter.low=9',
      '--json',
    );
    const { metrics, recipe } = JSON.parse(stdout);
    expect(Object.keys(metrics).filter((key) => key.endsWith('.correct'))).toEqual([
      'six.k3.holdout.correct',
      'six.k3.imagined.correct',
    ]);
    expect(recipe.steps.at(-1).low).toBe(9);
  });

  test('reads a recipe as Windows saves it', async () => {
    const { folder, data } = await simulatedFolder();
    writeFileSync(join(folder, 'mine.json'), '\uFEFF{\r\n"extends": "explore/spectrum",\r\n"format": 1\r\n}\r\n');
    const digestOf = async (recipe) => JSON.parse((await sulcus('run', recipe, data, '--json')).stdout).digest;
    expect(await digestOf(join(folder, 'mine.json'))).toBe(await digestOf('explore/spectrum'));
  });

  test('names the file and the cause of bad input', async () => {
    const { folder, data } = await simulatedFolder();
    const write = (name, text) => (writeFileSync(join(folder, name), text), join(folder, name));
    expectRefusal(await sulcus('run', 'motor-imagery/original', write('a.edf', '')), /a\.edf is empty/);
    expectRefusal(
      await sulcus('run', 'motor-imagery/original', write('b.edf', 'Dear colleague, '.repeat(50))),
      /b\.edf .*EDF/,
    );
    expectRefusal(await sulcus('run', 'motor-imagery/original', join(folder, 'absent')), /absent does not exist/);
    expectRefusal(await sulcus('run', 'motor-imagery/orginal', data), /no recipe.*motor-imagery\/original/);
    expectRefusal(await sulcus('run', write('cut.json', '{"format": 1,'), data), /cut\.json is not valid JSON/);
    expectRefusal(await sulcus('run', write('new.json', '{"format": 2}'), data), /newer Sulcus/);
    expectRefusal(
      await sulcus('run', write('deep.json', `{"a":${'['.repeat(1e5)}${']'.repeat(1e5)}}`), data),
      /nested/,
    );
    expectRefusal(await sulcus('run', 'explore/spectrum', data, '--set', 'sede=1'), /Did you mean "seed"/);
    expectRefusal(await sulcus('run', 'explore/spectrum', data, '--set', 'data.subjects=[99]'), /subject 99/);
    expectRefusal(await sulcus('run', 'explore/spectrum', data, '--threads', '0'), /threads/);
    expectRefusal(await sulcus('run'), /missing required argument/);
  });

  test('writes files with --out, which verify accepts until the data changes', async () => {
    const { folder, data } = await simulatedFolder();
    const out = join(folder, 'out');
    await sulcus('run', 'motor-imagery/original', data, '--out', out);
    const written = readdirSync(out, { recursive: true });
    expect(written).toEqual(expect.arrayContaining(['report.json', 'report.html', 'tables/scores.csv']));
    expect(
      readFileSync(
        join(
          out,
          written.find((name) => name.endsWith('.svg')),
        ),
        'utf8',
      ),
    ).toMatch(/<svg[^>]*xmlns/);
    expect(await sulcus('verify', join(out, 'report.json'), data)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/identical/),
    });

    const recording = readdirSync(data, { recursive: true }).find((name) => name.endsWith('.edf'));
    const bytes = readFileSync(join(data, recording));
    bytes[bytes.length >> 1] ^= 1;
    writeFileSync(join(data, recording), bytes);
    expect(await sulcus('verify', join(out, 'report.json'), data)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/\.edf has other contents/),
    });
  });
});

describe('sulcus settings', () => {
  test('prints the reference page that the docs hold', async () => {
    expect(readFileSync(join(projectRoot, 'docs/settings.md'), 'utf8')).toBe((await sulcus('settings')).stdout);
  });

  test('prints a JSON Schema with each range and default', async () => {
    const { $defs } = JSON.parse((await sulcus('settings', '--json')).stdout);
    const knn = $defs.classifier.anyOf.find(({ properties }) => properties?.type.const === 'knn');
    expect(knn.properties.k).toMatchObject({ default: 5, anyOf: [{ type: 'integer', minimum: 1 }, { type: 'null' }] });
  });
});

describe('sulcus site', () => {
  test("adds a lecturer's samples and lessons, and overwrites nothing", async () => {
    const { folder, data } = await simulatedFolder();
    mkdirSync(join(folder, 'mine'));
    writeFileSync(join(folder, 'mine/alpha.md'), '# Alpha');
    const site = join(folder, 'site');
    expect((await sulcus('site', site, '--data', data, '--lessons', join(folder, 'mine'))).status).toBe(0);
    const json = (path) => JSON.parse(readFileSync(join(site, path), 'utf8'));
    expect(json('lessons/index.json').lessons).toEqual(['alpha.md']);
    expect(json('samples/index.json').files).toHaveLength(4);
    for (const { path, bytes } of json('samples/index.json').files)
      expect(readFileSync(join(site, 'samples', path))).toHaveLength(bytes);
    expectRefusal(await sulcus('site', site), /not empty/);
  });
});
