import { expect, test } from 'vitest';
import { resolveRecipe, simulate } from '../../wasm/api/node.ts';
import { encodeLink } from '../../web/links/link.ts';
import { button, chooseFiles, finished, saved, useBrowser } from '../support/browser.ts';
import { testSession } from '../support/session.ts';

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

async function series(options) {
  const files = [...simulate(await testSession(), 'grasp', options)];
  return files.map(({ path, bytes }) => ({ name: path.split('/').pop(), buffer: Buffer.from(bytes) }));
}

test('the three splits stand side by side, and a run that diverges leaves the saved one whole', async () => {
  const splits = resolveRecipe('grasp/compact-splits');
  const recipe = { ...splits, reliance: false, model: { ...splits.model, steps: 20 } };
  const page = await visit(`#/grasp?link=${encodeLink({ recipe })}`);
  await chooseFiles(page, await series({ subjects: 2, runs: 2, trials: 4 }));
  await page.getByText(/Training 3 networks .* will take about/).waitFor();
  await button(page, 'Train').click();
  await finished(page);
  await page.getByText(/for random, .* for series and .* for subjects/).waitFor();
  const model = await saved(page, 'Save the model');

  await page.getByLabel('Learning rate').first().fill('1e30');
  await page.keyboard.press('Tab');
  await button(page, 'Train').click();
  await page.getByRole('alert').getByText('Training diverged').waitFor();
  expect((await saved(page, 'Save the model')).equals(model)).toBe(true);
});

test('excerpts too short for the window lead to the analysis that suits them', async () => {
  const files = await series({ subjects: 1, runs: 1, trials: 1 });
  const cut = ({ name, buffer }) => ({
    name,
    buffer: Buffer.from(
      String(buffer)
        .split('\n')
        .filter((_, at) => at % 400 !== 399)
        .join('\n'),
    ),
  });
  const page = await visit('#/grasp');
  await chooseFiles(page, files.map(cut));
  await button(page, 'Train').click();
  await page.getByRole('link', { name: 'Use one short window' }).click();
  await page.getByRole('heading', { name: 'Grasp and lift from one short window' }).waitFor();
});
