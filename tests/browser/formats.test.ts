import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { fileFromBytes } from '../../wasm/api/node.ts';
import { brainVision, longBdf, ramp, table } from '../api/formats/make-files.ts';
import { button, chooseFiles, finished, recordingFile, useBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/cli.ts';
import { hasRealData, realData } from '../support/data.ts';
import { testSession } from '../support/session.ts';

const visit = useBrowser();
const found = (page, text) => page.getByRole('region', { name: 'Open files' }).getByText(text).first().waitFor();

test('a table is shown as text while its rate and unit are asked for', async () => {
  const page = await visit('#/motor-imagery');
  const markup = '<img src>';
  const content = table([
    ['C3', 'C4', markup],
    ...ramp(500).map((index) => [Math.sin(index).toFixed(3), index % 7, 1]),
  ]);
  await chooseFiles(page, [{ name: 'pilot.csv', buffer: Buffer.from(content) }]);
  await page.getByRole('columnheader', { name: markup }).waitFor();
  await page.getByLabel('Samples a second').fill('250');
  await button(page, 'Read the table').click();
  await page.getByLabel('The values are in').selectOption('uV');
  await button(page, 'Read the table').click();
  await found(page, '1 recording');
  expect(await page.locator('.table-question').count()).toBe(0);
});

test('a zip file opens, and a missing companion is asked for by name', async () => {
  const page = await visit('#/motor-imagery');
  const files = Object.entries(brainVision()).map(([name, content]) => [name, Buffer.from(content)]);
  await chooseFiles(page, [
    { name: 'data.zip', buffer: Buffer.from(zipSync(Object.fromEntries(files))) },
    { name: 'b.vhdr', buffer: Buffer.from(brainVision({ stem: 'b' })['a.vhdr']) },
  ]);
  await found(page, '1 recording');
  await found(page, 'b.vhdr needs its companion b.eeg');
  expect(page.requests.filter((address) => address.includes('hdf5'))).toEqual([]);
});

test.skipIf(!hasRealData)('a MAT 7.3 file is paired with the .fdt that it names', async () => {
  const page = await visit('#/motor-imagery');
  await chooseFiles(
    page,
    ['test_raw_h5.set', 'test_raw.fdt'].map((name) => realData('formats', 'mne-testing', name)),
  );
  await found(page, '1 recording');
  expect(page.requests.filter((address) => address.includes('hdf5'))).not.toEqual([]);
});

test('a file that is large enough to be streamed gives the digest that it gives in Node', async () => {
  const file = recordingFile('long.edf', { rate: 2048, trials: 1100 });
  expect(file.buffer.length).toBeGreaterThan(2 ** 24);
  const page = await visit('#/run?recipe=explore/spectrum');
  await chooseFiles(page, [file]);
  const session = await testSession([fileFromBytes(file.name, file.buffer)]);
  expect(await finished(page)).toBe((await session.run('explore/spectrum')).digest);
});

test('a long file can be scrolled, but not marked, while its events and gaps are being found', async () => {
  const page = await visit('#/workbench');
  const path = join(scratchFolder(), 'long.bdf');
  writeFileSync(path, longBdf());
  await page.evaluate(() => {
    window.seen = new Set();
    new MutationObserver(() => {
      const marking = [...document.querySelectorAll('.toolbar button')].find(
        (one) => one.textContent === 'Add an event',
      );
      const waiting = document.querySelector('.waiting')?.textContent.includes('Finding the events') ?? false;
      if (marking) window.seen.add(`waiting ${waiting}, marking ${!marking.disabled}`);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  await chooseFiles(page, [path]);
  await page.getByText('late', { exact: true }).waitFor({ state: 'attached' });
  expect(await page.evaluate(() => [...window.seen])).toEqual([
    'waiting true, marking false',
    'waiting false, marking true',
  ]);
});
