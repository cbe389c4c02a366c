import { expect, test } from 'vitest';
import { encodeLink } from '../../web/links/link.ts';
import { button, finished, useBrowser } from '../support/browser.ts';

const visit = useBrowser();

test('the sound finding stands beside the published one, and one click runs the three controls', async () => {
  const page = await visit('#/motor-imagery');
  await button(page, 'Try simulated data').click();
  const published = await finished(page);
  await button(page, 'Run it beside this').click();
  await page.getByRole('complementary', { name: 'Done soundly' }).getByText('(default)').waitFor();

  await button(page, 'Check this result').click();
  await finished(page, published);
  for (const opening of [
    'With the labels shuffled',
    'From the time before the cue',
    'From the channels above the eyes',
  ])
    expect(await page.getByText(opening).count()).toBe(1);

  await page.getByRole('link', { name: 'Open that analysis' }).click();
  await page.getByRole('complementary', { name: 'As published' }).getByText('(six.k9.imagined)').waitFor();
});

test("filter-bank CSP maps each band's patterns, and the keyboard reaches a figure's values", async () => {
  const recipe = {
    format: 1,
    kind: 'decode',
    data: { runs: [3] },
    steps: ['channels', { type: 'epochs', classes: [{ name: 'left' }, { name: 'right' }], window: [0.5, 3] }],
    features: {
      type: 'covariance',
      bands: [
        [8, 12],
        [16, 24],
      ],
    },
    transforms: [{ type: 'csp', components: 2 }],
    model: 'lda',
  };
  const page = await visit(`#/run?link=${encodeLink({ recipe })}`, { viewport: { width: 375, height: 740 } });
  await button(page, 'Try simulated data').click();
  await finished(page);
  const figure = page.locator('[data-block=patterns-csp]');
  await figure.getByRole('button', { name: /^Values/ }).press('Enter');
  const names = ['8–12 Hz, no. 1', '8–12 Hz, no. 2', '16–24 Hz, no. 1', '16–24 Hz, no. 2'];
  expect(await figure.locator('tbody td:first-child').allInnerTexts()).toEqual(names);
  expect(await figure.locator('svg text').allTextContents()).toEqual(expect.arrayContaining(names));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
});
