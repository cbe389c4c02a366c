import { changeRecipe, extractFeatures, type Report, type Rows } from '../../wasm/api/node.ts';
import { assertNear } from '../classification.ts';
import { assertClose } from '../inputs.ts';
import { defineJob } from '../job.ts';
import { simulatedFiles, wholeRun } from '../whole-run.ts';

const LEVELS = [2, 3, 4, 5];
const LENGTHS = Array.from({ length: 10 }, (_, index) => 32 * (index + 1));

const waveletEnergy = defineJob<Rows[], Rows[]>({
  name: 'rwe',
  prepare({ size, session }) {
    const [channels, trials] = ({ reference: [32, 40], small: [3, 5], large: [14, 1350] } as const)[size];
    const features = LEVELS.map((level) => ({ type: 'wavelet-energy', level }));
    const signals = LENGTHS.map((epochLength) => {
      const data = Float32Array.from({ length: channels * trials * epochLength }, (_, at) => 20 * Math.sin(at * at));
      return { samples: { data, shape: [channels, trials * epochLength] }, rate: 128, epochLength };
    });
    return {
      description: `${String(trials)} trials × ${String(channels)} channels, 4 levels × 10 durations`,
      ours: { api: () => signals.flatMap((signal) => extractFeatures(session, signal, features)) },
      input: { signals: signals.map(({ samples }) => samples), trials, levels: LEVELS },
      peers: [{ name: 'PyWavelets', goal: 4, run: 'biometrics.all_energies' }],
      agree(ours, theirs) {
        for (const [index, { data }] of theirs.entries()) assertClose(ours[index]?.data ?? [], data, 1e-10);
      },
    };
  },
});

const grid = defineJob<Report, Record<string, number>>({
  name: 'grid',
  sizes: ['reference', 'small'],
  prepare(bench) {
    const people = bench.size === 'small' ? 6 : 32;
    const files = simulatedFiles(bench, 'deap', { subjects: people, trials: 8 });
    // The peer can repeat this split and these segments exactly.
    const recipe = changeRecipe(bench.session, 'biometrics/search', {
      only: ['svm', 'rf', 'knn', 'L3'],
      splits: [{ type: 'hold-out', share: 0.25, seed: 42 }],
      'steps.segments.start': 'first',
    });
    return {
      description: `the SVM, forest and KNN grids on one fold of ${String(people)} simulated people × 8 trials`,
      ...wholeRun(bench, recipe, files),
      input: { files, threads: bench.threads },
      peers: [{ name: 'GridSearchCV', goal: 20, run: 'biometrics.grids' }],
      agree({ metrics }, best) {
        for (const [name, accuracy] of Object.entries(best)) {
          assertNear(Number(metrics[`${name}.L3.accuracy`]), accuracy, name === 'rf' ? 0.1 : 1e-9, `The best ${name}`);
        }
      },
    };
  },
});

const study = defineJob<Report, Record<string, number>>({
  name: 'study-3',
  sizes: ['reference', 'small'],
  prepare(bench) {
    const folds = bench.size === 'small' ? 2 : 10;
    const files = simulatedFiles(bench, 'deap', { subjects: 32, trials: 40 });
    const changes = { only: ['L3', '1750ms'], 'splits.0.repeats': folds };
    const recipe = changeRecipe(bench.session, 'biometrics/original', changes);
    return {
      description: `32 simulated people × 40 short trials to the report: six classifiers, ${String(folds)} folds`,
      ...wholeRun(bench, recipe, files),
      input: { files, folds, threads: bench.threads },
      peers: [{ name: 'PyWavelets, scikit-learn', goal: 10, run: 'biometrics.whole_study' }],
      agree({ metrics }, accuracies) {
        // Each side draws its own segments and splits, and scikit-learn's MLP has no batch norm or dropout.
        for (const [name, accuracy] of Object.entries(accuracies).filter(([name]) => name !== 'mlp')) {
          assertNear(Number(metrics[`${name}.L3.1750ms.accuracy`]), accuracy, 0.07, `The accuracy of ${name}`);
        }
      },
    };
  },
});

export default [waveletEnergy, grid, study];
