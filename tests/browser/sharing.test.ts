import { createHash } from 'node:crypto';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { encodeLink } from '../../web/links/link.ts';
import { button, chooseFiles, finished, recordingFile, saved, useBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/cli.ts';
import { decoding, lateral } from '../support/noise.ts';
import { builtSite } from '../support/site.ts';

const visit = useBrowser();
const recordings = [1, 2].map((seed) => recordingFile(`sub-${seed}_run-1.edf`, { seed, gain: lateral }));
const hashOf = (recipe) => `#/run?link=${encodeLink({ recipe })}`;
const asFile = (report) => ({ name: 'report.json', buffer: Buffer.from(JSON.stringify(report)) });

async function analysed() {
  const page = await visit(hashOf(decoding({ title: 'Noise' })));
  await chooseFiles(page, recordings);
  return { page, digest: await finished(page) };
}

function siteWithSamples() {
  const folder = scratchFolder();
  cpSync(builtSite, folder, { recursive: true });
  for (const { name, buffer } of recordings) writeFileSync(join(folder, 'samples', name), buffer);
  const files = recordings.map(({ name, buffer }) => ({ path: name, bytes: buffer.length }));
  writeFileSync(join(folder, 'samples/index.json'), JSON.stringify({ format: 1, files }));
  return { folder };
}

test('a link shows its steps and files elsewhere, and reruns to the same numbers', async () => {
  const { page, digest } = await analysed();
  await button(page, 'Share a link').click();
  const reader = await visit(new URL(await page.getByLabel('The link').inputValue()).hash);
  await reader.locator('.steps').getByText('Logistic regression').waitFor();
  expect(await reader.locator('.received').innerText()).toMatch(/sub-1_run-1\.edf.*needed/);

  await chooseFiles(reader, recordings);
  expect(await finished(reader)).toBe(digest);
  await reader.getByText('Your results are identical').waitFor();
  await chooseFiles(reader, [recordingFile(recordings[0].name, { seed: 9 })]);
  await reader.getByText('has other contents').waitFor();
});

test('a damaged link and a newer one say so, and the open files stay', async () => {
  const { page, digest } = await analysed();
  const address = page.url();
  await page.goto(address.slice(0, -9));
  await page.getByText('This link is damaged').waitFor();
  await page.goto(address.replace('link=1.', 'link=2.'));
  await page.getByText('made by a newer Sulcus').waitFor();
  await page.goto(page.siteUrl + hashOf(decoding({ format: 2 })));
  await page.getByRole('alert').getByText(/newer/).waitFor();
  await page.goto(address);
  await page.getByRole('alert').waitFor({ state: 'detached' });
  expect(await finished(page)).toBe(digest);
});

test('samples open in one click', async () => {
  const page = await visit(hashOf(decoding()), { site: { ...siteWithSamples(), base: '/course/' } });
  await page.getByRole('button', { name: 'Open the sample recordings' }).click();
  await finished(page);
  await page.getByText('2 recordings of 2 subjects').waitFor();
});

test('public files are fetched only after consent, and only if their hash is right', async () => {
  const publicFiles = recordings.map(({ name }) => ({
    url: `samples/${name}`,
    sha256: createHash('sha256').update(recordings[0].buffer).digest('hex'),
  }));
  const page = await visit(hashOf(decoding({ data: { publicFiles } })), { site: siteWithSamples() });
  await page.locator('.steps').waitFor();
  expect(page.requests.filter((url) => url.endsWith('.edf'))).toEqual([]);
  await button(page, 'Fetch these files').click();
  await page.getByText(/sub-2_run-1\.edf was not opened/).waitFor();
  await page.getByText('1 recording of 1 subject').waitFor();
});

test('a saved report verifies, and a changed result or input is named', async () => {
  const report = JSON.parse(await saved((await analysed()).page, 'report.json'));
  const page = await visit('#/verify');
  await chooseFiles(page, [asFile(report), ...recordings]);
  await page.getByText('Identical.').waitFor();
  await chooseFiles(page, [asFile({ ...report, metrics: { ...report.metrics, accuracy: 0.123 } })]);
  await page.getByText('The result accuracy is 0.123 in the report').waitFor();
  await chooseFiles(page, [asFile(report), recordingFile(recordings[1].name, { seed: 9 })]);
  await page.getByText('The input sub-2_run-1.edf has other contents.').waitFor();
  await chooseFiles(page, [asFile({ ...report, format: 2 })]);
  await page.getByText('Open it with a newer Sulcus').waitFor();
});

test('the report, its figures and a script are saved as files', async () => {
  const { page, digest } = await analysed();
  const files = unzipSync(await saved(page, 'All figures and tables'));
  expect(Object.keys(files)).toEqual(
    expect.arrayContaining(['report.json', 'figures/confusion.svg', 'tables/scores.csv']),
  );
  const html = String(await saved(page, 'Save the report'));
  for (const text of [html, strFromU8(files['report.html'])]) expect(text).toMatch(new RegExp(`<svg.*${digest}`, 's'));

  expect(String(await saved(page, 'Save “Confusion matrix” as PNG')).slice(1, 4)).toBe('PNG');
  expect(String(await saved(page, 'Python script'))).toContain('import mne');
});

test('with the browser’s storage full, a reload still keeps the settings', async () => {
  const page = await visit('#/motor-imagery');
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(page.siteUrl).origin, quotaSize: 1 });
  await page.getByLabel('Band, to').fill('14');
  await page.keyboard.press('Enter');
  await page.reload();
  expect(await page.getByLabel('Band, to').inputValue()).toBe('14');
});

test('a saved recipe opens from the home page', async () => {
  const page = await visit();
  await chooseFiles(page, [{ name: 'mine.json', buffer: Buffer.from(JSON.stringify(decoding({ title: 'Mine' }))) }]);
  await page.getByRole('heading', { name: 'Mine' }).waitFor();
  await page.getByText('Drop recordings or a folder here').waitFor();
});
