import { beforeAll, describe, expect, test } from 'vitest';
import { readSignals } from '../../wasm/api/files.ts';
import { scalpMap, standardSensors } from '../../wasm/api/scalp.ts';
import { morletPower } from '../../wasm/api/signal-analysis.ts';
import { hasRealData, physioNetRun } from '../support/data.ts';
import { noiseRecording } from '../support/noise.ts';
import { hasPeers, python } from '../support/python.ts';
import { testSession } from '../support/session.ts';
import { blockOf, explore, HANDS, relativeError, toSamples } from '../support/signals.ts';

const epochs = (window) => ({ type: 'epochs', classes: HANDS, window });
const runOn = async (runs, recipe) => (await testSession(runs.map((run) => physioNetRun(...run)))).run(recipe);

describe.skipIf(!hasRealData || !hasPeers)('analyses agree with MNE and SciPy', () => {
  let peer;
  beforeAll(() => {
    peer = python('signals.py', { path: physioNetRun(15, 3), job: 'analyses' });
  });

  test('band powers', async () => {
    const { metrics } = await runOn([[15, 3]], 'explore/spectrum');
    expect(Object.keys(metrics).sort()).toEqual(Object.keys(peer.bandPowers).sort());
    for (const [key, power] of Object.entries(peer.bandPowers)) expect(metrics[key] / power).toBeCloseTo(1, 5);
  });

  test('a spectrum', async () => {
    const report = await runOn([[15, 3]], explore([], [{ type: 'spectrum', channels: ['O1'] }]));
    const ratios = blockOf(report, 'spectrum').series[0].y.map((density, at) => density / peer.spectrum[at]);
    expect(
      relativeError(
        ratios,
        peer.spectrum.map(() => 1),
      ),
    ).toBeLessThan(1e-4);
  });

  test('an evoked response and its interval', async () => {
    const recipe = explore([epochs([-0.2, 2]), 'baseline'], [{ type: 'evoked', channels: ['C3'] }]);
    const [left] = blockOf(await runOn([[15, 3]], recipe), 'evoked').series;
    expect(relativeError(left.y, peer.evoked.y)).toBeLessThan(1e-5);
    expect(relativeError(left.high, peer.evoked.high)).toBeLessThan(1e-5);
  });

  test('Morlet power', async () => {
    const signal = { samples: toSamples(peer.morlet.epochs), rate: 160, epochLength: 641 };
    const mu = [8, 9, 10, 11, 12, 13];
    const power = morletPower(
      await testSession(),
      signal,
      mu,
      mu.map((frequency) => frequency / 2),
    );
    expect(relativeError(power.data, peer.morlet.power.flat(2))).toBeLessThan(1e-5);
  });

  test('desynchronisation, within the coarser times of the maps', async () => {
    const { metrics } = await runOn([[15, 3]], explore([epochs([-1, 3])], [{ type: 'erd-maps', window: [0.5, 2] }]));
    for (const [channel, change] of Object.entries(peer.rightHandChange)) {
      expect(Math.abs(metrics[`right.${channel}.change`] - change)).toBeLessThan(1.5);
    }
  });

  test('clusters, and their p within sampling error', async () => {
    const steps = [epochs([0, 0.6]), { type: 'baseline', window: [0, 0.1] }];
    const { rows } = blockOf(
      await runOn([[15, 3]], explore(steps, [{ type: 'contrast', channels: ['F7'], permutations: 20000 }])),
      'clusters',
    );
    expect(rows.length).toBeGreaterThan(0);
    expect(rows).toHaveLength(peer.clusters.length);
    for (const [at, [, , , mass, p]] of rows.entries()) {
      expect(mass).toBeCloseTo(peer.clusters[at].mass, 3);
      expect(Math.abs(p - peer.clusters[at].p)).toBeLessThan(0.015);
    }
  });
});

describe.skipIf(!hasRealData)('figures of real recordings', () => {
  const mu = [epochs([-0.2, 2]), 'baseline', { type: 'filter', low: 8, high: 12, padding: 'edge' }];

  test('rank the electrodes as the published study did, from all channels', async () => {
    const figure = { type: 'difference-map', subjects: [15], runs: [3], allChannels: true };
    const recipe = explore([{ type: 'channels', names: ['C3', 'C4'] }, ...mu], [figure]);
    const report = await runOn(
      [
        [14, 3],
        [15, 3],
        [15, 4],
      ],
      recipe,
    );
    const ranked = blockOf(report, 'ranking').rows.map(([, name, voltage]) => `${name} ${voltage.toFixed(3)}`);
    expect([...ranked.slice(0, 2), ...ranked.slice(-2)]).toEqual([
      'PO8 15.699',
      'T8 12.710',
      'FC5 -4.686',
      'F7 -4.948',
    ]);
    const map = blockOf(report, 'voltage-map');
    expect(map.maps[0].marked).toEqual(['PO8', 'T8', 'FC5', 'F7']);
    expect(map.times[map.firstFrame]).toBeCloseTo(1);
  });

  test('show more occipital alpha with closed eyes', async () => {
    const { metrics } = await runOn(
      [
        [15, 1],
        [15, 2],
      ],
      explore([], [{ type: 'band-maps', by: 'run' }]),
    );
    expect(metrics['run 2.alpha.O1.power']).toBeGreaterThan(1.5 * metrics['run 1.alpha.O1.power']);
  });

  test('count each subject once, however many runs they have', async () => {
    const powerOf = async (runs) =>
      (await runOn(runs, explore(mu, [{ type: 'power', channels: ['C3'] }]))).metrics['left.C3.power'];
    const [first, second] = [
      [
        [14, 3],
        [14, 7],
      ],
      [[15, 3]],
    ];
    expect(await powerOf([...first, ...second])).toBeCloseTo(((await powerOf(first)) + (await powerOf(second))) / 2, 6);
  });

  test('find that the gaze differs between the cues, over subjects', async () => {
    const runs = [1, 2, 3, 4, 5, 14, 15, 16, 17, 18].map((subject) => [subject, 4]);
    const steps = [{ type: 'filter', high: 4 }, epochs([-0.2, 2]), 'baseline'];
    const report = await runOn(runs, explore(steps, [{ type: 'contrast', channels: ['F7', 'AF7', 'F8', 'AF8'] }]));
    expect(blockOf(report, 'contrast').caption).toContain('10 subjects');
    expect(report.metrics['contrast.p']).toBeLessThan(0.05);
  });

  test('log what was dropped and why, and list the features of the rest', async () => {
    const marks = { type: 'marks', file: 'S015R03.edf', badStretches: [[4, 5]] };
    const steps = [marks, epochs([0, 2]), { type: 'reject', peakToPeak: 500 }];
    const report = await runOn(
      [
        [15, 3],
        [15, 4],
      ],
      explore(steps, ['drop-log', { type: 'feature-table', channels: ['C3'] }]),
    );
    const reasons = blockOf(report, 'drop-log').rows.map((row) => `${row[0]} ${row[5]}`);
    expect(reasons.filter((reason) => reason.includes('marked bad'))).toEqual([
      'S015R03.edf touches a stretch marked bad',
    ]);
    expect(reasons).toContainEqual(expect.stringMatching(/swings by [\d.]+ µV at \w+/));
    const { rows, columns } = blockOf(report, 'feature-table');
    expect(rows).toHaveLength(30 - reasons.length);
    expect(columns.at(-3).name).toBe('C3 alpha');
  });

  test('show the first recording as it is, with its events', async () => {
    const session = await testSession([physioNetRun(15, 3), physioNetRun(15, 4)]);
    const report = await session.run(explore([], [{ type: 'traces', channels: ['C3'], start: 4, duration: 1 }]));
    const { series, guides } = blockOf(report, 'traces');
    const { samples } = readSignals(session, session.files[0].path, { channels: ['C3'], first: 640, count: 161 });
    expect(series).toMatchObject([{ panel: 'C3', y: Array.from(samples.data) }]);
    expect(guides).toMatchObject([{ label: expect.stringContaining('fist'), value: 4.1 }]);
  });

  test('never take both fists for the left one', async () => {
    await expect(runOn([[15, 5]], explore(mu, ['evoked']))).rejects.toThrow(/S015R05.edf is a run of both fists/);
  });

  test('refuse a baseline that the wavelets distort', async () => {
    await expect(runOn([[15, 3]], explore([epochs([-0.1, 2])], ['time-frequency']))).rejects.toMatchObject({
      key: 'figures.0.baseline',
    });
  });
});

test('a scalp map passes through its sensors, nose up and left on the left', async () => {
  const session = await testSession();
  const sensors = standardSensors(session, ['Fpz', 'C3', 'Cz', 'C4', 'Oz', 'T3', 'no electrode', 'T8']);
  const values = [10, -8, 1, 3, null, -2, 0];
  const { size, extent, values: grid } = scalpMap(session, sensors, values, 201);
  const cell = (place) => Math.floor(((place / extent + 1) / 2) * size);
  expect(sensors[1]).toEqual({ name: 'C3', x: expect.closeTo(-0.4), y: expect.closeTo(0) });
  for (const [at, { x, y }] of sensors.entries()) {
    if (values[at] !== null) expect(grid[cell(-y) * size + cell(x)]).toBeCloseTo(values[at], 0);
  }
  expect(grid.every((value) => Math.abs(value) < 12)).toBe(true);
});

test('a recording whose epochs are all rejected is left out of several, and named', async () => {
  const files = [noiseRecording('sub-1.edf'), noiseRecording('sub-2.edf', { gain: () => 10 })];
  const steps = [{ type: 'epochs', classes: [{ name: 'left' }], window: [0, 1] }, 'reject'];
  const report = await (await testSession(files)).run(explore(steps, ['drop-log']));
  expect(report.metrics['epochs.kept']).toBe(20);
  expect(blockOf(report, 'data-left-out').text).toMatch(/sub-2.edf has no epoch left/);
});
