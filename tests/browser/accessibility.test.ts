import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import axe from 'axe-core';
import { expect, test } from 'vitest';
import { button, finished, useBrowser } from '../support/browser.ts';
import { projectRoot } from '../support/cli.ts';

const visit = useBrowser();
const pages = readdirSync(join(projectRoot, 'web'), { recursive: true })
  .filter((path) => path.endsWith('/page.tsx'))
  .map(dirname);

async function expectSound(page) {
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect
    .soft(
      serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      page.url(),
    )
    .toEqual([]);
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), page.url())
    .toBeLessThanOrEqual(0);
}

async function open(page, name) {
  await page.goto(`${page.siteUrl}#/${name}`);
  await page.locator('h1').waitFor();
}

test.each([
  ['light', 1280],
  ['dark', 375],
])('in %s at %i pixels, no page has a serious fault or runs over the edge', async (colorScheme, width) => {
  const page = await visit('', { colorScheme, viewport: { width, height: 800 } });
  await page.evaluate(axe.source);
  for (const name of pages) {
    await open(page, name);
    await expectSound(page);
  }

  await open(page, 'motor-imagery');
  await button(page, 'Try simulated data').click();
  await finished(page);
  await button(page, 'Check subjects and runs').click();
  if (width < 960) await page.getByText('Settings', { exact: true }).click();
  await page.getByText('All settings').click();
  await expectSound(page);
  await button(page, 'Share a link').click();
  await expectSound(page);

  await open(page, 'lessons/knn');
  await finished(page);
  await expectSound(page);
});
