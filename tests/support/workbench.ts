import { button, chooseFiles, finished, saved } from './browser.ts';

export const drawn = (page) => page.locator('.traces[data-loaded=true]').waitFor();
export const savedSteps = async (page) => JSON.parse(await saved(page, 'Save as a recipe')).steps;
export const savedReport = async (page) => JSON.parse(await saved(page, 'report.json'));
export const patiently = { timeout: 30_000 };

/** The workbench with these files, or else with simulated ones. */
export async function openWorkbench(visit, files, options) {
  const page = await visit('#/workbench', options);
  await (files ? chooseFiles(page, files) : button(page, 'Try simulated data').click());
  await drawn(page);
  return page;
}

/** Between two shares of the traces' width. */
export async function drag(page, from, to) {
  const traces = page.getByRole('application');
  await traces.scrollIntoViewIfNeeded();
  const { x, y, width } = await traces.boundingBox();
  await page.mouse.move(x + from * width, y + 60);
  await page.mouse.down();
  await page.mouse.move(x + to * width, y + 60, { steps: 3 });
  await page.mouse.up();
}

/** Types into one of the settings, and commits it. */
export async function enter(scope, label, text) {
  const input = scope.getByLabel(label, { exact: true });
  await input.fill(text);
  await input.press('Enter');
}

/** Clicks each button in turn, waits for its result, and gives the last report. */
export async function analysed(page, ...buttons) {
  let digest = (await page.locator('.report').count()) > 0 ? await finished(page) : '';
  for (const name of buttons) {
    await button(page, name).click();
    digest = await finished(page, digest);
  }
  return savedReport(page);
}
