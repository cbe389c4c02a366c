import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { builtInRecipes, openSession } from '../../wasm/api/node.ts';
import { launchChromium } from '../support/browser.ts';
import { projectRoot } from '../support/cli.ts';
import { serveSite } from '../support/site.ts';
import { digestsOfBuiltIns } from './harness/short-recipes.ts';

const firefox = process.env.SULCUS_FIREFOX;
const folder = mkdtempSync(join(tmpdir(), 'sulcus-'));
let site, expected;

async function inNode(threads) {
  const session = await openSession({ threads });
  return digestsOfBuiltIns(session).finally(() => session.close());
}

async function inBrowser(launching, threads) {
  const browser = await launching;
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(site.url);
  return page.evaluate(`digests(${threads})`);
}

beforeAll(async () => {
  await build({
    root: join(projectRoot, 'tests/browser/harness'),
    logLevel: 'error',
    worker: { format: 'es' },
    build: { outDir: folder },
  });
  site = await serveSite({ folder });
  expected = (await inNode(2)).digests;
});

afterAll(() => {
  site?.close();
  rmSync(folder, { recursive: true });
});

test('every built-in recipe is compared, and each has a digest of its own', () => {
  expect(Object.keys(expected)).toEqual(builtInRecipes);
  expect(new Set(Object.values(expected)).size).toBe(builtInRecipes.length);
});

// One thread is the build without threads.
describe.each([1, 2, 5])('with %i threads, the digests are the same', (threads) => {
  test('in Node', async () => {
    expect(await inNode(threads)).toEqual({ threads, digests: expected });
  });

  test('in Chromium', async () => {
    expect(await inBrowser(launchChromium(), threads)).toEqual({ threads, digests: expected });
  });

  test.skipIf(!firefox)('in Firefox', async () => {
    const launching = puppeteer.launch({ browser: 'firefox', executablePath: firefox, protocolTimeout: 600_000 });
    expect(await inBrowser(launching, threads)).toEqual({ threads, digests: expected });
  });
});
