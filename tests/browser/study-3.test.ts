import { expect, test } from 'vitest';
import { simulate } from '../../wasm/api/node.ts';
import { button, chooseFiles, finished, useBrowser } from '../support/browser.ts';
import { testSession } from '../support/session.ts';

const visit = useBrowser();

test('one click fills in the curves, and Cancel keeps them', async () => {
  const page = await visit('#/biometrics');
  await page
    .getByRole('button', { name: /simulated/i })
    .first()
    .click();
  await page.getByText('Sensitivity against duration').first().waitFor();
  await page.getByText('Share of energy in D1, by person').waitFor();
  await button(page, 'Cancel').click();
  await page.locator('.report[aria-busy=false]').waitFor();
  await expect(page.getByText('Sensitivity against duration').count()).resolves.toBeGreaterThan(0);
  await expect(page.getByText('guessing among 8 people').count()).resolves.toBe(1);

  const cancelled = await finished(page);
  await button(page, 'Above the eyes').click();
  await page.getByText('From the channels above the eyes alone').waitFor();
  expect(await finished(page)).toBe(cancelled);
});

test("the search's winners run in one click, and the model says who a new recording is", async () => {
  const people = [...simulate(await testSession(), 'deap', { subjects: 3 })];
  const files = people.map(({ path, bytes }) => ({ name: path.split('/').pop(), buffer: Buffer.from(bytes) }));
  const page = await visit('#/biometrics?recipe=biometrics/search');
  await chooseFiles(page, files);
  for (const name of ['rf', 'mlp', 'adaboost', 'L2', 'L4', 'L5']) await button(page, name).click();
  await button(page, 'Run the analysis').click();
  const searched = await finished(page);
  await button(page, 'Run the experiment with these winners').click();
  await finished(page, searched);
  await page.getByText('svm.L3.1750ms').first().waitFor();

  const panel = page.getByRole('region', { name: /Who is this|Use the model/ });
  await panel
    .locator('input[type=file]')
    .first()
    .setInputFiles({ ...files[1], name: 'visitor.dat', mimeType: 'application/octet-stream' });
  const guess = panel.locator('tbody tr').first();
  await guess.waitFor();
  expect((await guess.locator('td, th').allInnerTexts()).slice(0, 3)).toEqual(['visitor.dat', '1', '2']);

  const dataTransfer = await page.evaluateHandle((base64) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], 'guest.dat'));
    return transfer;
  }, files[2].buffer.toString('base64'));
  await panel.dispatchEvent('drop', { dataTransfer });
  await panel.getByText('The best guess for guest.dat is subject 3').waitFor();
});

test("DEAP's single files also serve the sound test and DEAP's own task", async () => {
  const page = await visit('#/biometrics?recipe=emotion/deap');
  await button(page, 'Try simulated data').click();
  const emotion = await finished(page);
  await page.getByText('This is a demonstration, not a result').waitFor();

  await page.getByRole('link', { name: 'Done soundly' }).click();
  await finished(page, emotion);
  await page.getByText('the first half of its trials trains').waitFor();
  for (const id of ['det', 'ranks']) expect(await page.locator(`[data-block=${id}] svg`).count()).toBeGreaterThan(0);
});
