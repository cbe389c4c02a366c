import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import { describe, expect, test } from 'vitest';
import { checkReport, openDetector, predict, scalpMap, verify } from '../../wasm/api/node.ts';
import { reportFiles } from '../../web/export/report-files.ts';
import { projectRoot } from '../support/cli.ts';
import { lateral, noiseRecording } from '../support/noise.ts';
import { testSession } from '../support/session.ts';

// What users may have stored, made from this simulated recording. These files never change: a new format gets a folder.
const recording = () => noiseRecording('simulated/sub-1_run-1_eeg.edf', { gain: lateral });

describe.each([1])('of format %i', (format) => {
  const bytes = (name) => readFileSync(join(projectRoot, 'tests/stored', String(format), name));
  const json = (name) => JSON.parse(bytes(name));

  test('a recipe gives the scores that it gave', async () => {
    const { metrics } = await (await testSession([recording()])).run(json('recipe.json'));
    expect(metrics).toMatchObject(json('report.json').metrics);
  });

  test('a report is drawn, and its inputs and scores verify', async () => {
    const session = await testSession([recording()]);
    const report = checkReport(json('report.json'));
    const files = await reportFiles(report, parseHTML('<html></html>').document, async (...args) =>
      scalpMap(session, ...args),
    );
    expect(files['report.html']).toContain(report.digest);
    const { rerun, differences } = await verify(session, report);
    expect(differences).toEqual([]);
    expect(rerun).toMatchObject({ metrics: report.metrics, inputs: report.inputs });
  });

  test('a decoder predicts the cues', async () => {
    const { blocks } = await predict(await testSession([recording()]), bytes('decoder.safetensors'));
    expect(blocks.find(({ id }) => id === 'predictions').rows).toEqual(
      json('outputs.json').predictions.map((row) =>
        row.map((cell) => (typeof cell === 'number' ? expect.closeTo(cell, 6) : cell)),
      ),
    );
  });

  test('a detector gives the probabilities that it gave', async () => {
    const detector = openDetector(await testSession(), bytes('detector.safetensors'));
    const data = Float32Array.from({ length: 2 * 256 }, (_, at) => 10 * Math.sin(at * at));
    const probabilities = [...detector.push({ data, shape: [2, 256] }).probabilities.data.slice(-4)];
    expect(probabilities).toEqual(json('outputs.json').probabilities.map((value) => expect.closeTo(value, 5)));
  });
});
