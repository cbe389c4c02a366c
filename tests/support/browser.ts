import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { noiseRecording } from './noise.ts';
import { serveSite } from './site.ts';

const chromiumPath = () =>
  process.env.SULCUS_CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();

export const launchChromium = () => chromium.launch({ executablePath: chromiumPath() });

/**
 * Starts one browser for a test file, and gives `visit(hash, options)`, which opens the built site in a fresh profile.
 * `site` holds options for `serveSite`, and the others are Playwright's. The page's `requests` lists every address asked
 * for. An uncaught error in the page fails the test.
 */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  return async function visit(hash = '', { site: siteOptions, ...options } = {}) {
    const site = await serveSite(siteOptions);
    const context = await browser.newContext({
      viewport: { width: 1280, height: 900 },
      serviceWorkers: 'block',
      ...options,
    });
    const [requests, errors] = [[], []];
    context.setDefaultTimeout(30_000);
    context.on('request', (request) => requests.push(request.url()));
    context.on('weberror', (event) => errors.push(event.error().stack));
    onTestFinished(async () => {
      await context.close();
      site.close();
      expect(errors).toEqual([]);
    });
    const page = await context.newPage();
    await page.goto(site.url + hash);
    await page.locator('h1').waitFor();
    return Object.assign(page, { requests, siteUrl: site.url, stopHost: site.close });
  };
}

/** Opens paths, or `{name, buffer}`s, as the page's "Choose files" does. */
export function chooseFiles(page, files) {
  const described = files.map((file) =>
    typeof file === 'string' ? file : { mimeType: 'application/octet-stream', ...file },
  );
  return page.locator('input[type=file]:not([webkitdirectory])').first().setInputFiles(described);
}

/** Drops files and folders from the disk on the page, as a file manager does. */
export async function dropPaths(page, paths) {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devtools.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
}

/** Waits until a run has ended, with another digest than `earlier`, and its figures are drawn. Gives the digest. */
export async function finished(page, earlier = '') {
  const report = page.locator(`.report[aria-busy=false][data-digest]:not([data-digest="${earlier}"])`).first();
  await report.waitFor();
  await page.waitForFunction(() => !document.querySelector('.picture:empty'));
  return report.getAttribute('data-digest');
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });

/** The bytes that a click on this button saves. */
export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await download.path());
}

/** A `noiseRecording` for `chooseFiles`. */
export function recordingFile(name, options) {
  const file = noiseRecording(name, options);
  const buffer = Buffer.alloc(file.size);
  file.read(0, buffer);
  return { name, buffer };
}
