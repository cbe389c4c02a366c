import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { button, chooseFiles, dropPaths, finished, recordingFile, saved, useBrowser } from '../support/browser.ts';
import { hasRealData, physioNetRun, realData } from '../support/data.ts';
import { lateral } from '../support/noise.ts';
import { testSession } from '../support/session.ts';

const visit = useBrowser();
const studyFiles = [14, 15, 16, 17, 18].flatMap((subject) => [3, 4].map((run) => physioNetRun(subject, run)));
const block = (page, id) => page.locator(`[data-block="${id}"]`);

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

describe.skipIf(!hasRealData)('on the real recordings', () => {
  const digestInNode = async () => (await (await testSession(studyFiles)).run('motor-imagery/original')).digest;

  test('a folder dropped on the home page gives the published results, on threads, and nothing leaves', async () => {
    const page = await visit();
    await dropPaths(page, [realData('eegmmidb')]);
    expect(await finished(page)).toBe(await digestInNode());

    expect(await block(page, 'headline').innerText()).toMatch(/43 of 75.*chance/s);
    const scores = await block(page, 'scores').innerText();
    expect(scores).toMatch(/c3c4\.k9\.holdout\s+11 of 19/);
    expect(scores).toMatch(/c3c4\.k13\.imagined\s+40 of 75/);
    const map = block(page, 'moved-voltage-map');
    expect(await map.locator('text').allTextContents()).toEqual(expect.arrayContaining(['PO8', 'T8', 'FC5', 'F7']));
    expect(await map.locator('title').allTextContents()).toContain('PO8: 15.7 µV');
    await block(page, 'plane')
      .locator('[aria-label=dot] circle')
      .first()
      .hover({ force: true, position: { x: -4, y: -4 } });
    await block(page, 'plane')
      .getByText(/C3 power: [\d.]+ µV²/)
      .waitFor();
    await map.getByRole('slider').press('Home');
    await map.locator('text', { hasText: '−0.2 s' }).waitFor();

    const { threads } = JSON.parse(await saved(page, 'report.json'));
    expect(threads).toBe(await page.evaluate(() => crossOriginIsolated && navigator.hardwareConcurrency));
    expect(page.requests.filter((url) => !url.replace(/^blob:/, '').startsWith(page.siteUrl))).toEqual([]);
  });

  test('without the isolation headers, one thread gives the same digest', async () => {
    const page = await visit('#/motor-imagery', { site: { isolated: false } });
    await chooseFiles(page, studyFiles);
    expect(await finished(page)).toBe(await digestInNode());
    await page.getByText('on 1 thread.').waitFor();
  });

  test('bad files are named with their cause, while the others and the settings stay', async () => {
    const page = await visit('#/motor-imagery');
    await type(page, 'Band, to', '13');
    await chooseFiles(page, studyFiles);
    const digest = await finished(page);

    const renamed = (from, to) =>
      Buffer.from(readFileSync(physioNetRun(1, 3), 'latin1').replaceAll(from, to), 'latin1');
    await chooseFiles(page, [
      { name: 'empty.edf', buffer: Buffer.alloc(0) },
      { name: '<b>letter.edf', buffer: Buffer.from('Dear reader, '.repeat(40)) },
    ]);
    await page.locator('.problems').getByText('2 files left out').waitFor();
    expect(await page.locator('.problems').innerText()).toMatch(/<b>letter\.edf.*EDF/s);
    expect(await page.locator('.problems').innerText()).toMatch(/empty\.edf is empty/);
    expect(await finished(page)).toBe(digest);

    await chooseFiles(page, [{ name: 'S016R04.edf', buffer: renamed('C3..', 'X3..') }]);
    await page
      .getByText(/S016R04\.edf has no channel "C3"/)
      .first()
      .waitFor();
    await chooseFiles(page, [{ name: 'S016R04.edf', buffer: renamed('\x14T2\x14', '\x14T0\x14') }]);
    await page
      .getByText(/S016R04\.edf has no .*right/)
      .first()
      .waitFor();
    expect(await page.getByLabel('Band, to').inputValue()).toBe('13');
    await finished(page);
    expect(await block(page, 'headline').innerText()).toMatch(/\d+ of \d+/);
  });
});

test('simulated data is one click away, says so, and follows each setting, back and forward', async () => {
  const page = await visit();
  await button(page, 'Try simulated data').click();
  const first = await finished(page);
  await page.getByText('These results come from simulated recordings.').waitFor();

  await page.getByRole('checkbox', { name: 'Cz', exact: true }).click();
  const picked = await finished(page, first);
  expect(await block(page, 'features').innerText()).toContain('Cz');
  await type(page, 'k', '4');
  const changed = await finished(page, picked);
  expect(await block(page, 'headline').innerText()).toContain('picked.k4');

  await page.goBack();
  expect(await finished(page, changed)).toBe(picked);
  await page.goForward();
  expect(await finished(page, picked)).toBe(changed);

  await type(page, 'Band, to', '500');
  await page.locator('.setting-problem').waitFor();
  expect(await finished(page)).toBe(changed);
  await page.goBack();
  await button(page, 'Shuffled labels').click();
  await block(page, 'shuffled-scores').waitFor();
});

test('the head is worked by keyboard', async () => {
  const page = await visit('#/motor-imagery');
  await button(page, 'Try simulated data').click();
  await page.getByRole('checkbox', { name: 'FC5', exact: true }).press('ArrowRight');
  await page.keyboard.press('Space');
  await page.getByRole('checkbox', { name: 'FC3', checked: true }).waitFor();
});

test('recordings with other channels, events and names are decoded after a few clicks', async () => {
  const page = await visit('#/motor-imagery');
  const gain = (channel, cue) => lateral({ P3: 'C3', P4: 'C4' }[channel], cue) ** 3;
  const files = ['ann', 'bob'].map((name, index) => {
    const { buffer } = recordingFile('', { seed: index + 1, names: ['P3', 'P4', 'Oz'], gain, spacing: 3 });
    const text = buffer.toString('latin1').replaceAll('\x14left', '\x14feet').replaceAll('\x14right', '\x14mouth');
    return { name: `${name}.edf`, buffer: Buffer.from(text, 'latin1') };
  });
  await chooseFiles(page, files);
  await page.getByRole('alert').waitFor();
  for (const name of ['P3', 'P4']) await page.getByRole('checkbox', { name }).click();
  await page.getByRole('group', { name: 'Events of “left”' }).getByText('feet').click();
  await page.getByRole('group', { name: 'Events of “right”' }).getByText('mouth').click();
  await finished(page);
  expect(await block(page, 'classes').innerText()).toMatch(/feet.*mouth/s);
  const { metrics } = JSON.parse(await saved(page, 'report.json'));
  expect(Object.entries(metrics).find(([key]) => /k9.*accuracy/.test(key))[1]).toBeGreaterThan(0.8);

  await button(page, 'Check subjects and runs').click();
  await type(page, 'Subject of ann.edf', 'A7');
  await page.locator('.data-section').getByText('A7').waitFor();
});
