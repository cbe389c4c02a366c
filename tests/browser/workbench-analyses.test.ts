import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { button, finished, recordingFile, saved, useBrowser } from '../support/browser.ts';
import { scratchFolder, sulcus } from '../support/cli.ts';
import { hasRealData, physioNetRun } from '../support/data.ts';
import { lateral } from '../support/noise.ts';
import { analysed, drag, drawn, enter, openWorkbench, patiently, savedReport } from '../support/workbench.ts';

const visit = useBrowser();

const NAMES = ['C3', 'C4', 'Cz', 'Fz', 'Pz', 'Fp1', 'Fp2', 'O1', 'O2'];
const noise = (subjects, options) =>
  subjects.map((seed) =>
    recordingFile(`sub-${seed}.edf`, { seed, names: NAMES, gain: lateral, spacing: 6, trials: 20, ...options }),
  );
const blockOf = ({ blocks }, id) => blocks.find((block) => block.id === id);
const stepsOf = (page) => page.getByRole('region', { name: 'Steps' });
const problemsIn = (scope) => expect.poll(() => scope.locator('.setting-problem:visible').allTextContents(), patiently);

async function rename(page, from, to) {
  await page.getByLabel('Events to rename').selectOption(from);
  await enter(page, 'Their new name', to);
  await page.getByLabel('Events to rename').locator('option', { hasText: to }).waitFor({ state: 'attached' });
}

test('renamed events are averaged over subjects, and the saved recipe gives the same on the command line', async () => {
  const files = noise([1, 2]);
  const page = await openWorkbench(visit, files);
  await button(page, 'Average reference').click();
  await button(page, 'Cut epochs').click();
  await page.getByText('Rename events').click();
  await rename(page, 'left', 'port');
  await rename(page, 'port', 'larboard');
  const report = await analysed(page, 'Analyse', 'Evoked response', 'Every recording');
  const { series, caption } = blockOf(report, 'evoked');
  expect(caption).toMatch(/2 subjects/);
  expect(series.map(({ panel, name }) => `${panel} ${name}`)).toEqual(
    ['Fz', 'Cz', 'Pz'].flatMap((name) => [`${name} larboard`, `${name} right`]),
  );

  const folder = scratchFolder();
  for (const { name, buffer } of files) writeFileSync(join(folder, name), buffer);
  writeFileSync(join(folder, 'steps.json'), await saved(page, 'Save as a recipe'));
  const { stdout } = await sulcus(
    'run',
    ...['steps.json', ...files.map(({ name }) => name)].map((name) => join(folder, name)),
    '--json',
  );
  expect(JSON.parse(stdout).digest).toBe(report.digest);
});

test('a marked stretch drops its epoch, with the reason, and the features of the others export', async () => {
  const page = await openWorkbench(visit, noise([1]));
  await button(page, 'Mark a bad stretch').click();
  await drag(page, 0.65, 0.7);
  const { rows } = blockOf(await analysed(page, 'Analyse', 'Dropped epochs'), 'drop-log');
  expect(rows.map((row) => row.slice(3))).toEqual([[4.5, expect.any(String), 'touches a stretch marked bad']]);
  await analysed(page, 'Feature table');
  const csv = page.locator('[data-block=feature-table]').getByRole('button', { name: /CSV/ });
  const [download] = await Promise.all([page.waitForEvent('download'), csv.click()]);
  const lines = readFileSync(await download.path(), 'utf8')
    .trim()
    .split('\n');
  expect(lines).toHaveLength(1 + 19);
  expect(lines[0]).toMatch(/Class.*C3 delta/);
});

test('a decoder and a detector of your own run from the forms', async () => {
  const page = await openWorkbench(visit, noise([1, 2]));
  await button(page, 'Average reference').click();
  await button(page, 'High-pass').click();
  await page.getByText('Rename events').click();
  await rename(page, 'left', 'port');
  await button(page, 'Your own study').click();
  await button(page, 'Every recording').click();
  await page.getByLabel('Model', { exact: true }).selectOption('lda');
  const decoded = await analysed(page, 'Run the study');
  expect(decoded.recipe.model.type).toBe('lda');
  expect(decoded.metrics.accuracy).toBeGreaterThan(0.75);

  await button(page, 'Detect events as they happen').click();
  await page.getByText(/goes without step 3/).waitFor();
  const { recipe, metrics } = await analysed(page, 'Run the study');
  expect(recipe.steps.map(({ type }) => type)).toEqual(['marks', 'reference']);
  expect(Object.keys(metrics).filter((key) => /^event.*auc$/.test(key))).toEqual(['event.port.auc', 'event.right.auc']);
});

describe('a message stands beside the setting, and the last good result stays, for', () => {
  test('a cut-off above Nyquist, an empty selection and channels without positions', async () => {
    const page = await openWorkbench(visit, noise([1], { names: ['left ear', 'nose', 'chin', 'brow'] }));
    const steps = stepsOf(page);
    await button(page, 'High-pass').click();
    const { digest } = await analysed(page, 'Analyse');
    const expectRefusal = async (message) => {
      await problemsIn(steps).toEqual([expect.stringMatching(message)]);
      await drawn(page);
      expect(await finished(page)).toBe(digest);
    };
    await enter(steps, 'High', '500');
    await expectRefusal(/500 Hz/);
    await button(page, 'Undo').click();
    await button(page, 'Laplacian').click();
    await expectRefusal(/position/);
    await button(page, 'Undo').click();
    await steps.getByLabel('Add any step').selectOption('epochs');
    await expectRefusal(/Choose the events/);
  });

  test('ICA on too little data', async () => {
    const page = await openWorkbench(visit, noise([1], { trials: 2, spacing: 1 }));
    await button(page, 'Remove blinks with ICA').click();
    await problemsIn(page).toEqual([expect.stringMatching(/too little data for 9 components/)]);
    await enter(page, 'Components', '4');
    await expect.poll(() => page.locator('.tile').count(), patiently).toBe(4);
    await enter(page, 'Components', '8');
    await problemsIn(page).toEqual([expect.stringMatching(/too little data for 8/)]);
    expect(await page.locator('.tile').count()).toBe(4);
  });
});

test('an ICA step can be cancelled, and the traces go on', async () => {
  const names = Array.from({ length: 40 }, (_, at) => (at === 0 ? 'Fp1' : `E${at}`));
  const page = await openWorkbench(visit, noise([1], { names, trials: 100 }));
  // So many fits outlast the test on any machine.
  const steps = Array(60).fill({ type: 'ica', components: 40 });
  const buffer = Buffer.from(JSON.stringify({ format: 1, kind: 'explore', steps }));
  await page
    .getByRole('region', { name: 'Saving' })
    .locator('[type=file]')
    .setInputFiles({ name: 'a.json', mimeType: 'application/json', buffer });
  await button(page, 'Cancel').click();
  await page.getByText(/stop short of step 1/).waitFor();
  await page.getByRole('application').press('End');
  await page.locator('.traces[data-start="600"][data-loaded=true]').waitFor();
});

test.skipIf(!hasRealData)('the steps go in front of a built-in study', async () => {
  const page = await openWorkbench(
    visit,
    [14, 15].flatMap((subject) => [3, 7].map((run) => physioNetRun(subject, run))),
  );
  await button(page, 'Average reference').click();
  await page.getByLabel('Use the steps in front of a study').selectOption('motor-imagery/gaze-control');
  await finished(page);
  const { recipe, complete } = await savedReport(page);
  expect(complete).toBe(true);
  expect(recipe.steps.map(({ type }) => type).slice(0, 2)).toEqual(['reference', 'channels']);
});
