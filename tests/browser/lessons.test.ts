import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { finished, useBrowser } from '../support/browser.ts';
import { projectRoot, scratchFolder } from '../support/cli.ts';
import { builtSite } from '../support/site.ts';

const visit = useBrowser();
const names = readdirSync(join(projectRoot, 'examples/lessons')).map((file) => file.replace(/^\d+-|\.md$/g, ''));

function siteWith(files) {
  const folder = scratchFolder();
  cpSync(builtSite, folder, { recursive: true });
  for (const [path, text] of Object.entries(files)) writeFileSync(join(folder, path), text);
  return { folder };
}

test.each(names)('in the lesson %s, each recipe follows its slider, and the question has an answer', async (name) => {
  const page = await visit(`#/lessons/${name}`);
  await page.locator('.live').first().waitFor();
  for (const live of await page.locator('.live').all()) {
    await live.and(page.locator('[data-digest]')).waitFor();
    const first = await live.getAttribute('data-digest');
    await live.getByRole('slider').first().press('End');
    await live.and(page.locator(`:not([data-digest="${first}"])[data-digest]`)).waitFor();
    expect(await live.locator('[data-block]').count()).toBeGreaterThan(0);
    expect(await live.innerText()).toContain('Simulated data');
  }
  await page.getByText('Show the answer').click();
  expect(await page.locator('.question details p').first().isVisible()).toBe(true);
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('a lesson is presented a part at a time, by keyboard', async () => {
  const page = await visit('#/lessons/knn');
  await page.getByRole('link', { name: 'Present' }).click();
  await page.getByText('1 of 3').waitFor();
  expect(await page.getByRole('navigation', { name: 'Pages' }).isVisible()).toBe(false);
  await page.keyboard.press('ArrowRight');
  await finished(page);
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'Present' }).waitFor();
});

test('a lecturer’s lesson is listed, its HTML stays text, and a broken recipe is explained', async () => {
  const lesson = '# Week one\n\nSee <img src=x onerror=alert(1)> and [this](javascript:alert(1)).\n\n```recipe\n{\n```';
  const site = siteWith({
    'lessons/index.json': '{"format": 1, "lessons": ["week 1.md"]}',
    'lessons/week 1.md': lesson,
  });
  const page = await visit('#/lessons', { site });
  await page.getByRole('link', { name: 'Week one' }).click();
  await page.getByText('This lesson’s recipe can’t be run').waitFor();
  expect(await page.locator('.lesson-part').innerText()).toContain('See <img src=x onerror=alert(1)> and this.');
  expect(await page.locator('.lesson-part :is(img, a)').count()).toBe(0);
});

test('a lesson runs inside a course page’s iframe', async () => {
  const site = siteWith({
    'course.html': '<h1>Course</h1><iframe src="./#/lessons/knn" width=800 height=800></iframe>',
  });
  const page = await visit('course.html', { site: { ...site, isolated: false } });
  await page.frameLocator('iframe').locator('[data-block=plane] .picture > svg').waitFor();
});
