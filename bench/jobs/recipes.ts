import { basename } from 'node:path';
import { builtInRecipes, changeRecipe, type Report } from '../../wasm/api/node.ts';
import { physioNetRun } from '../inputs.ts';
import { defineJob, type Job } from '../job.ts';
import { shortened } from '../short-recipes.ts';
import { simulatedFiles, wholeRun } from '../whole-run.ts';

type Metrics = Record<string, number>;

const scoresWithin =
  (tolerance: number) =>
  ({ metrics }: Report, expected: Metrics): void => {
    const differing = Object.entries(expected).filter(
      ([key, value]) => !(Math.abs(Number(metrics[key]) - value) <= tolerance),
    );
    if (differing.length > 0) throw new Error(`The scores differ: ${differing.map(([key]) => key).join(', ')}.`);
  };

const runsOf = (subjects: number[], runs: number[]): string[][] =>
  subjects.map((subject) => runs.map((run) => physioNetRun(subject, run)));

const inPairs = (paths: string[]): string[][] =>
  Array.from({ length: paths.length / 2 }, (_, pair) => paths.slice(2 * pair, 2 * pair + 2));

const study1 = defineJob<Report, Metrics>({
  name: 'study-1',
  prepare(bench) {
    const { size, session } = bench;
    const files =
      size === 'large'
        ? inPairs(simulatedFiles(bench, 'motor-imagery', { subjects: 109, runs: 2 }))
        : runsOf(size === 'small' ? [3, 4] : [14, 15, 16, 17, 18], [3, 4]);
    const recipe = changeRecipe(session, 'motor-imagery/original', { 'data.subjects': null });
    return {
      ...wholeRun(bench, recipe, files.flat()),
      description: `${String(2 * files.length)}${size === 'large' ? ' simulated' : ''} EDF files to the report`,
      // Among thousands of trials, one lies so near the boundary that scikit-learn must solve more closely to agree.
      input: {
        files,
        mapped: { small: 0, reference: 1, large: 14 }[size],
        ...(size === 'large' && { tolerance: 1e-8 }),
      },
      peers: [{ name: 'MNE, scikit-learn', goal: 5, run: 'study_1.whole_study' }],
      agree: scoresWithin(0),
    };
  },
});

/** The variants of a built-in recipe that have a peer, on a few subjects. */
function soundRecipe(name: string, only: string[], subjects: number[], peer = 'MNE, pyRiemann, scikit-learn'): Job {
  return defineJob<Report, Metrics>({
    name: basename(name),
    extra: true,
    sizes: ['reference'],
    prepare(bench) {
      const recipe = changeRecipe(bench.session, name, { only });
      const files = runsOf(subjects, (recipe.data?.runs ?? []).map(Number));
      return {
        ...wholeRun(bench, recipe, files.flat()),
        description: `${only.join(', ')}: ${String(files.flat().length)} EDF files to the report`,
        input: { files, channels: recipe.steps?.[0]?.names ?? null, jobs: bench.threads },
        peers: [{ name: peer, run: `recipes.${basename(name).replace('-', '_')}` }],
        agree: scoresWithin(0.02),
      };
    },
  });
}

/** On so little data, this times what surrounds the arithmetic: starting, reading, reporting and drawing. */
function shortRecipe(name: string): Job {
  return defineJob<Report, never>({
    name,
    extra: true,
    sizes: ['small'],
    prepare(bench) {
      const { data, changes } = shortened(name);
      const files = simulatedFiles(bench, ...data);
      return {
        ...wholeRun(bench, changeRecipe(bench.session, name, changes), files),
        description: `shortened, on ${String(files.length)} small simulated files`,
        peers: [],
        agree: () => undefined,
      };
    },
  });
}

export default [
  study1,
  soundRecipe('motor-imagery/transfer', ['own', 'pooled'], [1, 2, 3, 4, 5]),
  soundRecipe('motor-imagery/moabb', ['csp-lda', 'ts-lr', 'fgmdm'], [2]),
  soundRecipe('motor-imagery/gaze-control', ['frontal'], [1, 2, 3, 4, 5, 14, 15, 16, 17, 18]),
  soundRecipe('biometrics/across-runs', ['ts-lr', '250ms'], [1, 2, 3, 4]),
  soundRecipe('detection/fist-cue', ['lowpass-lr'], [1, 2], 'MNE, SciPy, scikit-learn'),
  ...builtInRecipes.map(shortRecipe),
];
