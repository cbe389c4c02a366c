import { describe, expect, test } from 'vitest';
import { describeRecording, fileFromBytes } from '../../wasm/api/node.ts';
import { button, recordingFile, saved, useBrowser } from '../support/browser.ts';
import { hasRealData, physioNetRun } from '../support/data.ts';
import { testSession } from '../support/session.ts';
import { analysed, drag, drawn, enter, openWorkbench, patiently, savedSteps } from '../support/workbench.ts';

const visit = useBrowser();

const workbench = (files, options) => openWorkbench(visit, files, options);
const viewOf = async (page) => ({
  start: Number(await page.locator('.traces').getAttribute('data-start')),
  seconds: Number(await page.locator('.traces').getAttribute('data-seconds')),
});

describe.skipIf(!hasRealData)('by clicks alone', () => {
  test('closing the eyes raises an occipital alpha peak', async () => {
    const page = await workbench([physioNetRun(15, 1), physioNetRun(15, 2)]);
    const { blocks } = await analysed(page, 'Analyse', 'Every recording', 'Spectrum by run');

    const [open, closed] = blocks.find(({ type }) => type === 'curves').series;
    const aboveDelta = closed.y.map((density, at) => (closed.x[at] > 4 ? density : 0));
    const peak = aboveDelta.indexOf(Math.max(...aboveDelta));
    // SciPy's Welch spectrum of these runs peaks at 10 Hz, with 190 against 81 µV²/Hz.
    expect(closed.x[peak]).toBe(10);
    expect(closed.y[peak] / open.y[peak]).toBeCloseTo(190 / 81, 1);
    const { sensors, maps } = blocks.find(({ type, title }) => type === 'topomap' && /alpha/i.test(title));
    const [values] = maps.at(-1).frames;
    expect(sensors[values.indexOf(Math.max(...values))].name).toMatch(/^(O|PO|Iz)/);
  });

  test('ICA takes the blinks from the forehead, and leaves the back of the head', async () => {
    const page = await workbench([physioNetRun(1, 3)]);
    await button(page, 'High-pass').click();
    const before = await saved(page, 'EDF');
    await button(page, 'Remove blinks with ICA').click();
    await page.getByText('likely blinks').first().waitFor();
    await button(page, 'Remove the ticked components').click();
    const after = await saved(page, 'EDF');

    const session = await testSession([fileFromBytes('before.edf', before), fileFromBytes('after.edf', after)]);
    const spread = (path, name) =>
      describeRecording(session, path, { stats: true }).channels.find((channel) => channel.name === name).sd;
    expect(spread('after.edf', 'Fp1')).toBeLessThan(0.6 * spread('before.edf', 'Fp1'));
    expect(spread('after.edf', 'Oz')).toBeGreaterThan(0.9 * spread('before.edf', 'Oz'));
  });

  test('mu power falls further opposite the moving hand', async () => {
    const page = await workbench([2, 4, 15].flatMap((subject) => [3, 7, 11].map((run) => physioNetRun(subject, run))));
    await button(page, 'Laplacian').click();
    const { blocks } = await analysed(page, 'Analyse', 'ERD/ERS maps', 'Every recording');

    const { sensors, maps } = blocks.find(({ type }) => type === 'topomap');
    const change = (hand, name) =>
      maps.find((map) => map.name.startsWith(hand)).frames[0][sensors.findIndex((sensor) => sensor.name === name)];
    expect(change('left', 'C4')).toBeLessThan(Math.min(0, change('right', 'C4')));
    expect(change('right', 'C3')).toBeLessThan(Math.min(0, change('left', 'C3')));
  });
});

test('the traces scroll and zoom by keyboard and by mouse', async () => {
  const page = await workbench();
  const traces = page.getByRole('application');
  await traces.press('PageDown');
  await expect.poll(() => viewOf(page), patiently).toEqual({ start: 10, seconds: 10 });
  await traces.press('+');
  await expect.poll(() => viewOf(page), patiently).toEqual({ start: 12.5, seconds: 5 });
  await drag(page, 0.7, 0.3);
  await expect.poll(async () => (await viewOf(page)).start, patiently).toBeCloseTo(14.5, 1);
});

test('on a phone, a finger scrolls and two pinch', async () => {
  const page = await workbench([recordingFile('noise.edf')], {
    viewport: { width: 375, height: 740 },
    hasTouch: true,
    isMobile: true,
  });
  const traces = page.getByRole('application');
  await traces.scrollIntoViewIfNeeded();
  const { x, y, width } = await traces.boundingBox();
  const devtools = await page.context().newCDPSession(page);
  const touch = async (...stations) => {
    for (const [at, shares] of [...stations, []].entries()) {
      await devtools.send('Input.dispatchTouchEvent', {
        type: at === 0 ? 'touchStart' : shares.length > 0 ? 'touchMove' : 'touchEnd',
        touchPoints: shares.map((share, id) => ({ id, x: x + share * width, y: y + 60 })),
      });
    }
  };
  await touch([0.9], [0.7], [0.4]);
  await expect.poll(() => viewOf(page), patiently).toEqual({ start: expect.closeTo(5, 0), seconds: 10 });
  await touch([0.3, 0.7], [0.2, 0.8], [0.1, 0.9]);
  await expect
    .poll(() => viewOf(page), patiently)
    .toEqual({ start: expect.closeTo(7.5, 0), seconds: expect.closeTo(5, 0) });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test('steps and marks can be undone, and survive a reload', async () => {
  const page = await workbench();
  await page.locator('.channel-names button').first().click();
  await button(page, 'Mark a bad stretch').click();
  await drag(page, 0.2, 0.4);
  await button(page, 'Add an event').click();
  await drag(page, 0.6, 0.6);
  await button(page, 'Band-pass').click();
  await button(page, 'Laplacian').click();
  await button(page, 'Undo').click();
  await page.keyboard.press('Control+z');
  await button(page, 'Redo').click();
  const steps = await savedSteps(page);
  expect(steps).toMatchObject([
    {
      type: 'marks',
      badChannels: [expect.any(String)],
      badStretches: [[expect.closeTo(2, 1), expect.closeTo(4, 1)]],
      addEvents: [{ onset: expect.closeTo(6, 1) }],
    },
    { type: 'filter', low: 1, high: 40 },
  ]);

  await page.reload();
  await page.getByText(/open the same files again: .*\.edf/).waitFor();
  await button(page, 'Try simulated data').click();
  await drawn(page);
  expect(await savedSteps(page)).toEqual(steps);
});

test('a bipolar pair is marked bad after the step that makes it', async () => {
  const page = await workbench([recordingFile('noise.edf')]);
  await page.getByLabel('Add any step').selectOption('bipolar');
  await page.locator('.setting-problem', { hasText: 'Choose one anode' }).waitFor();
  await enter(page, 'Anodes', 'C3');
  await enter(page, 'Cathodes', 'C4');
  await button(page, 'C3-C4').click();
  expect(await savedSteps(page)).toMatchObject([{ type: 'bipolar' }, { type: 'marks', badChannels: ['C3-C4'] }]);
});

test('steps that were stored in format 1 open', async () => {
  const page = await visit('#/workbench');
  const steps = [{ type: 'filter', low: 1, high: 40 }, { type: 'reference' }];
  const recipe = { format: 1, kind: 'explore', title: 'Workbench', steps, figures: [{ type: 'spectrum' }] };
  const stored = JSON.stringify({ format: 1, recipe, onAll: false, path: 'a.edf', paths: ['a.edf'] });
  await page.evaluate((text) => localStorage.setItem('sulcus workbench', text), stored);
  await page.reload();
  await button(page, 'Try simulated data').click();
  expect(await savedSteps(page)).toEqual(steps);
});

test('full storage says so, and the steps stay', async () => {
  const page = await workbench();
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`ballast ${size}`, 'x'.repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await button(page, 'Band-pass').click();
  await page.getByText(/storage is full/).waitFor();
  expect(await savedSteps(page)).toEqual([{ type: 'filter', low: 1, high: 40 }]);
});
