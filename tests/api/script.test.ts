import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { changeRecipe, resolveRecipe } from '../../wasm/api/node.ts';
import { exportScript } from '../../wasm/api/script/index.ts';
import { execute, scratchFolder, sulcus } from '../support/cli.ts';
import { hasRealData, realData } from '../support/data.ts';
import { hasPeers, peerPython } from '../support/python.ts';
import { testSession } from '../support/session.ts';

async function runScript(text) {
  const path = join(scratchFolder(), 'analysis.py');
  writeFileSync(path, text);
  const { status, stdout, stderr } = await execute(peerPython, [path, realData('eegmmidb')]);
  expect(status, stderr).toBe(0);
  const lines = [...stdout.matchAll(/^(.+) ([-\d.e]+)$/gm)];
  return { metrics: Object.fromEntries(lines.map(([, key, value]) => [key, Number(value)])), stderr };
}

const MOTOR_STRIP = ['FC3', 'FC4', 'C5', 'C3', 'C1', 'Cz', 'C2', 'C4', 'C6', 'CP3', 'CP4'];

describe.skipIf(!hasPeers || !hasRealData)('a script', () => {
  test.each([
    ['motor-imagery/original', {}, 84],
    ['motor-imagery/moabb', { 'data.subjects': [1, 2, 14], 'steps.channels.names': MOTOR_STRIP }, 8],
  ])("for %s gives the report's numbers", async (name, changes, count) => {
    const session = await testSession([realData('eegmmidb')]);
    const recipe = changeRecipe(session, name, changes);
    const { metrics } = await runScript(exportScript(session, recipe).text);
    const report = await session.run(recipe);
    expect(Object.keys(metrics)).toHaveLength(count);
    for (const [key, value] of Object.entries(metrics)) expect(value, key).toBeCloseTo(report.metrics[key], 6);
  });

  test("keeps users' text as text, and says what it could not run", async () => {
    const odd = '"""\\\nraise SystemExit(7) # \u2028{0}\'';
    const recipe = resolveRecipe('motor-imagery/original');
    recipe.steps[1].classes[0].name = odd;
    const variants = { [odd]: { 'a"b': {}, picked: { transforms: ['best-channels'] } } };
    const { text, notes } = exportScript(await testSession(), { ...recipe, title: odd, variants });
    expect(notes).toContainEqual(expect.stringContaining("transform 'best-channels' has no counterpart"));
    const { metrics, stderr } = await runScript(text);
    expect(metrics['a"b.holdout.correct']).toBe(11);
    expect(stderr).toContain("Not run: picked, because the transform 'best-channels' has no counterpart");
  });
});

test('the command prints a script that imports only what it uses', async () => {
  const { status, stdout, stderr } = await sulcus('script', 'motor-imagery/original', '--only', 'k9');
  expect(status).toBe(0);
  expect(stdout).toContain('KNeighborsClassifier(9');
  expect(stdout).not.toMatch(/pyriemann|LogisticRegression/);
  expect(stderr).toContain('left out');
});
