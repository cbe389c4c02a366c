import { expect, test } from 'vitest';
import { button, finished, saved, useBrowser } from '../support/browser.ts';

const visit = useBrowser();

test('one click trains on simulated data; the run survives a pause and a reload, and its model replays', async () => {
  const page = await visit('#/grasp');
  page.setDefaultTimeout(90_000);
  await page.getByLabel('Training steps').first().fill('800');
  await page.keyboard.press('Tab');
  await page.waitForURL(/link=/);
  await button(page, 'Try simulated data').click();
  await page.getByText('Loss during training').first().waitFor();

  await button(page, 'Pause').click();
  const stage = () => page.locator('.stage').textContent();
  await expect
    .poll(async () => (await stage()) === (await page.waitForTimeout(300).then(stage)), { timeout: 60_000 })
    .toBe(true);
  await button(page, 'Cancel').click();
  await page.getByRole('button', { name: /^Resume/ }).waitFor();

  await page.reload();
  await page.getByText('This browser holds a saved run').waitFor();
  await button(page, 'Try simulated data').click();
  await page.getByRole('button', { name: /^Resume/ }).click();
  await finished(page);
  const headline = await page.getByText('reached a mean AUC').textContent();
  expect(Number(/AUC of ([\d.]+)/.exec(headline)[1])).toBeGreaterThan(0.8);

  const model = await saved(page, 'Save the model');
  const load = (name, buffer) =>
    page.locator('input[accept=".safetensors"]').setInputFiles({ name, buffer, mimeType: 'application/octet-stream' });
  await load('cut.safetensors', model.subarray(0, 1000));
  await page.getByRole('region', { name: 'Replay' }).getByRole('alert').waitFor();
  await load('mine.safetensors', model);
  await page
    .getByLabel('Recording', { exact: true })
    .locator(':checked', { hasText: 'held out' })
    .waitFor({ state: 'attached' });
  await button(page, 'Play').click();
  await page.waitForFunction(() => Number(document.querySelector('canvas.replay').dataset.seconds) > 2);
});
