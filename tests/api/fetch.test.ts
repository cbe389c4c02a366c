import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../wasm/cli/static-server.ts';
import { scratchFolder, sulcus } from '../support/cli.ts';

const PATHS = ['S014/S014R03.edf', 'S015/S015R03.edf', 'S016/S016R03.edf'];

/** Stands in for PhysioNet on loopback. It damages subject 16's file on the way. */
async function standIn() {
  const sums = PATHS.map((path) => `${createHash('sha256').update(`bytes of ${path}`).digest('hex')} ${path}\n`).join(
    '',
  );
  const asked = [];
  const { server, url } = await listen((request, response) => {
    const path = request.url.slice(1);
    asked.push(path);
    response.end(path === 'SHA256SUMS.txt' ? sums : `${path.startsWith('S016') ? 'bites' : 'bytes'} of ${path}`);
  });
  onTestFinished(() => server.close());
  const out = scratchFolder();
  return {
    asked,
    out,
    fetch: (subjects) =>
      sulcus('fetch', 'eegmmidb', '--subjects', subjects, '--runs', '3', '--from', url, '--out', out),
  };
}

test('fetch downloads each file once, with its credit', async () => {
  const { asked, out, fetch } = await standIn();
  expect(await fetch('14-15')).toMatchObject({ status: 0, stdout: expect.stringMatching(/Schalk/) });
  expect(readFileSync(join(out, PATHS[1]), 'utf8')).toBe(`bytes of ${PATHS[1]}`);
  await fetch('14,15');
  expect(asked.filter((path) => path.endsWith('.edf'))).toEqual(PATHS.slice(0, 2));
});

test('fetch keeps no file that fails its hash, and replaces none', async () => {
  const { out, fetch } = await standIn();
  expect(await fetch('15-16')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/S016R03\.edf does not match/),
  });
  expect(existsSync(join(out, PATHS[2]))).toBe(false);
  writeFileSync(join(out, PATHS[1]), 'my own edits');
  expect((await fetch('15')).status).toBe(2);
  expect(readFileSync(join(out, PATHS[1]), 'utf8')).toBe('my own edits');
});

test('fetch refuses subjects that the data set lacks', async () => {
  const { asked, fetch } = await standIn();
  expect(await fetch('100-110')).toMatchObject({ status: 2, stderr: expect.stringMatching(/1 to 109/) });
  expect(asked).toEqual([]);
});
