import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { button, finished, useBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/cli.ts';
import { builtSite } from '../support/site.ts';

const visit = useBrowser();

const plainHost = (folder = builtSite) => ({
  serviceWorkers: 'allow',
  site: { isolated: false, base: '/courses/eeg/', folder },
});

async function keptForOffline(page) {
  await expect
    .poll(() => page.evaluate(async () => Boolean(await caches.match('index.html'))), { timeout: 60_000 })
    .toBe(true);
}

async function studyOnSimulatedData(page) {
  await button(page, 'Try simulated data').click();
  return finished(page);
}

test('a plain host under a sub-path gives threads, and the site then works offline', async () => {
  const page = await visit('#/motor-imagery', plainHost());
  const digest = await studyOnSimulatedData(page);
  await keptForOffline(page);

  page.stopHost();
  await page.reload();
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  expect(await studyOnSimulatedData(page)).toBe(digest);
  await page.getByRole('link', { name: 'Workbench' }).first().click();
  await page.locator('.traces[data-loaded=true]').waitFor();
});

test('an update that is not whole leaves the old version working', async () => {
  const folder = scratchFolder();
  cpSync(builtSite, folder, { recursive: true });
  const page = await visit('#/motor-imagery', plainHost(folder));
  await keptForOffline(page);

  const rewrite = (name, change) => writeFileSync(join(folder, name), change(readFileSync(join(folder, name), 'utf8')));
  rewrite('index.html', (text) => text.replace('<html', '<html data-version="next"'));
  rewrite('service-worker.js', (text) =>
    text.replace(/\b[0-9a-f]{32}\b/g, '0'.repeat(32)).replaceAll('assets/', 'assets/next-'),
  );
  rmSync(join(folder, 'assets'), { recursive: true });
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await page.reload();
  expect(await page.locator('html').getAttribute('data-version')).toBeNull();
  expect(await studyOnSimulatedData(page)).toMatch(/^[0-9a-f]{64}$/);
});

test('the policy keeps other scripts out', async () => {
  const page = await visit();
  const ran = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.intruded = true' }));
    return 'intruded' in window;
  });
  expect(ran).toBe(false);
});

test('the first result takes at most a megabyte, compressed with Brotli', async () => {
  const page = await visit('#/motor-imagery');
  await studyOnSimulatedData(page);
  const assets = join(builtSite, 'assets');
  const loaded = readdirSync(assets).filter((name) => page.requests.some((url) => url.endsWith(name)));
  expect(loaded.some((name) => name.endsWith('.wasm'))).toBe(true);
  expect(loaded.reduce((sum, name) => sum + statSync(join(assets, `${name}.br`)).size, 0)).toBeLessThanOrEqual(1e6);
});
