import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { changeRecipe, filesAt, type Recipe, type Report, simulate } from '../../wasm/api/node.ts';
import { command, physioNetRun } from '../inputs.ts';
import { type Bench, defineJob, type Job, type Trial } from '../job.ts';
import { throughPage } from '../page.ts';

type Metrics = Record<string, number>;

const STUDY_1 = 'motor-imagery/original';

/** From files to the report, through every interface. */
function wholeRun(
  bench: Bench,
  recipe: Recipe,
  paths: string[],
  tolerance: number,
): Omit<Trial<Report, Metrics>, 'peers'> {
  const { session, threads, scratch } = bench;
  const recipePath = join(scratch, 'recipe.json');
  writeFileSync(recipePath, JSON.stringify(recipe));
  const page = throughPage(recipe, paths);
  return {
    ...page,
    description: `${String(paths.length)} EDF files to the report`,
    ours: {
      async api() {
        session.remove();
        await session.add(filesAt(...paths));
        return session.run(recipe);
      },
      cli: () => command<Report>('run', recipePath, ...paths, '--threads', String(threads)),
      ...page.ours,
    },
    agree({ metrics }, expected) {
      const differing = Object.entries(expected).filter(
        ([key, value]) => !(Math.abs((metrics[key] ?? NaN) - value) <= tolerance),
      );
      if (differing.length > 0) throw new Error(`The scores differ: ${differing.map(([key]) => key).join(', ')}.`);
    },
  };
}

const runsOf = (subjects: number[], runs: number[]): string[][] =>
  subjects.map((subject) => runs.map((run) => physioNetRun(subject, run)));

/** A moved and an imagined run for each. */
function simulatedSubjects({ session, scratch }: Bench, subjects: number): string[][] {
  const folder = join(scratch, 'simulated');
  mkdirSync(folder);
  const paths = Array.from(simulate(session, 'motor-imagery', { subjects, runs: 2 }), ({ path, bytes }) => {
    writeFileSync(join(folder, basename(path)), bytes);
    return join(folder, basename(path));
  });
  return Array.from({ length: subjects }, (_, subject) => paths.slice(2 * subject, 2 * subject + 2));
}

const study1 = defineJob<Report, Metrics>({
  name: 'study-1',
  prepare(bench) {
    const { size, session } = bench;
    const files =
      size === 'large' ? simulatedSubjects(bench, 109) : runsOf(size === 'small' ? [3] : [14, 15, 16, 17, 18], [3, 4]);
    const trial = wholeRun(bench, changeRecipe(session, STUDY_1, { 'data.subjects': null }), files.flat(), 0);
    return {
      ...trial,
      description: trial.description.replace('EDF', size === 'large' ? 'simulated EDF' : 'EDF'),
      input: { files, mapped: { small: 0, reference: 1, large: 14 }[size] },
      peers: [{ name: 'MNE, scikit-learn', goal: 5, run: 'study_1.whole_study' }],
    };
  },
});

/** The variants of a built-in recipe that have a peer, on a few subjects. */
function soundRecipe(name: string, only: string[], subjects: number[]): Job {
  return defineJob<Report, Metrics>({
    name: basename(name),
    extra: true,
    sizes: ['reference'],
    prepare(bench) {
      const recipe = changeRecipe(bench.session, name, { only });
      const files = runsOf(subjects, (recipe.data?.runs ?? []).map(Number));
      const trial = wholeRun(bench, recipe, files.flat(), 0.02);
      return {
        ...trial,
        description: `${only.join(', ')}: ${trial.description}`,
        input: { files, channels: recipe.steps?.[0]?.names ?? null, jobs: bench.threads },
        peers: [{ name: 'MNE, pyRiemann, scikit-learn', run: `recipes.${basename(name).replace('-', '_')}` }],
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
];
