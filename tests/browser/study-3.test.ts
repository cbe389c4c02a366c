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
  await button(page, 'Cancel').click();
  await page.locator('.report[aria-busy=false]').waitFor();
  await expect(page.getByText('Sensitivity against duration').count()).resolves.toBeGreaterThan(0);
  await expect(page.getByText('guessing among 8 people').count()).resolves.toBe(1);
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
});
