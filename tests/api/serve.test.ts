import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder, serve } from '../support/cli.ts';

test('serve offers the page, isolated, and the samples but nothing beside them', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'data'));
  writeFileSync(join(folder, 'data/run #1 é.edf'), 'signal');
  writeFileSync(join(folder, 'diary.txt'), 'private');
  const url = await serve(['--data', join(folder, 'data')]);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);

  const page = await fetch(url);
  expect(page.headers.get('Cross-Origin-Embedder-Policy')).toBe('require-corp');
  expect(await page.text()).toMatch(/<title>Sulcus/);
  expect((await (await fetch(`${url}samples/index.json`)).json()).files).toEqual([
    { path: 'data/run #1 é.edf', bytes: 6 },
  ]);
  expect(await (await fetch(`${url}samples/data/${encodeURIComponent('run #1 é.edf')}`)).text()).toBe('signal');
  for (const path of ['samples/diary.txt', 'samples/data/..%2Fdiary.txt', '%E0%A4%A'])
    expect((await fetch(url + path)).status).toBe(404);

  const [underAnotherName] = await once(
    get(`${url}samples/index.json`, { headers: { Host: 'other.invalid' } }),
    'response',
  );
  expect(underAnotherName.statusCode).toBe(403);
});
