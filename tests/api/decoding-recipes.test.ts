import { describe, expect, test } from 'vitest';
import { changeRecipe } from '../../wasm/api/node.ts';
import { hasRealData, realData } from '../support/data.ts';
import { testSession } from '../support/session.ts';

/** What MNE, pyRiemann and scikit-learn score under the same protocols. */
const PEERS = {
  'motor-imagery/transfer': { 'own.accuracy': 0.6867, 'pooled.accuracy': 0.6467 },
  'motor-imagery/moabb': { 'csp-lda.auc': 0.651, 'ts-lr.auc': 0.652, 'fgmdm.auc': 0.692 },
  'motor-imagery/gaze-control': { 'frontal.accuracy': 0.8044 },
  'biometrics/across-runs': {
    'rwe-svm.250ms.accuracy': 0.6967,
    'rwe-svm.1750ms.accuracy': 0.8417,
    'ts-lr.250ms.accuracy': 0.9533,
    'ts-lr.1750ms.accuracy': 0.995,
    'ts-lr.250ms.eer': 0.0128,
    'ts-lr.1750ms.eer': 0.0033,
  },
};

const GOALS = {
  'motor-imagery/transfer': { 'default.accuracy': [0.73, 1] },
  'motor-imagery/moabb': { 'default.auc': [0.73, 1] },
  'biometrics/across-runs': {
    'default.250ms.accuracy': [0.98, 1],
    'default.1750ms.accuracy': [0.995, 1],
    'default.250ms.eer': [0, 0.006],
    'default.1750ms.eer': [0, 0.002],
  },
};

describe.skipIf(!hasRealData)("on PhysioNet's recordings", () => {
  test.each(Object.keys(PEERS))('%s matches the peers, and its default beats them', async (name) => {
    const { metrics } = await (await testSession([realData('eegmmidb')])).run(name);
    for (const [key, expected] of Object.entries(PEERS[name])) {
      expect(Math.abs(metrics[key] - expected), key).toBeLessThan(0.01);
    }
    for (const [key, [least, most]] of Object.entries(GOALS[name] ?? {})) {
      expect(metrics[key], key).toBeGreaterThanOrEqual(least);
      expect(metrics[key], key).toBeLessThanOrEqual(most);
    }
  });

  test('the default is at chance on shuffled labels', async () => {
    const session = await testSession([realData('eegmmidb')]);
    const changes = { only: ['default'], controls: [{ type: 'shuffled-labels', permutations: 20 }] };
    const { metrics } = await session.run(changeRecipe(session, 'motor-imagery/transfer', changes));
    expect(Math.abs(metrics['controls.shuffled-labels.accuracy'] - 0.5)).toBeLessThan(0.03);
  });
});
