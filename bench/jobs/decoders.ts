import { changeRecipe, type Changes, filesAt } from '../../wasm/api/node.ts';
import { assertClose, physioNetRun } from '../inputs.ts';
import { type Bench, defineJob, type Job, type Trial } from '../job.ts';

const MOTOR_STRIP = ['C5', 'C3', 'C1', 'Cz', 'C2', 'C4', 'C6'];

/** One subject of motor-imagery/moabb. Sulcus starts from the files each time, and the peer from memory. */
function oneSubject(bench: Bench, changes: Changes, metric: string): Omit<Trial<number, number>, 'peers'> {
  const { size, session, threads } = bench;
  const runs = size === 'large' ? [3, 4, 7, 8, 11, 12] : [4, 8, 12];
  const files = runs.map((run) => physioNetRun(size === 'reference' ? 1 : 15, run));
  const channels = size === 'small' ? MOTOR_STRIP : null;
  const settings = { 'data.runs': runs, 'steps.channels.names': channels, resultFigures: [], ...changes };
  const recipe = changeRecipe(session, 'motor-imagery/moabb', settings);
  const api = async (): Promise<number> => {
    session.remove();
    await session.add(filesAt(...files));
    return (await session.run(recipe)).metrics[metric] ?? NaN;
  };
  return {
    description: `${String(15 * runs.length)} trials of ${String(channels?.length ?? 64)} channels, five folds`,
    ours: { api },
    input: { files, channels, jobs: threads },
    agree: (ours, theirs) => assertClose([ours], [theirs], 0.01),
  };
}

const tangent = defineJob<number, number>({
  name: 'tangent',
  prepare: (bench) => ({
    ...oneSubject(bench, { only: ['ts-lr'] }, 'ts-lr.auc'),
    peers: [{ name: 'pyRiemann', goal: 2, run: 'decoders.tangent' }],
  }),
});

const permutations = defineJob<number, number>({
  name: 'permutations',
  sizes: ['small', 'reference'],
  prepare(bench) {
    const count = bench.size === 'small' ? 100 : 1000;
    const controls = [{ type: 'shuffled-labels', permutations: count }];
    const trial = oneSubject(bench, { only: ['csp-lda'], controls }, 'csp-lda.accuracy');
    return {
      ...trial,
      description: `${String(count)} permutations of CSP with LDA: ${trial.description}`,
      input: { ...trial.input, count },
      peers: [{ name: 'scikit-learn with pyRiemann', goal: 20, run: 'decoders.permutations' }],
    };
  },
});

const meansJob = (type: string): Job =>
  defineJob<number, number>({
    name: type,
    extra: true,
    prepare(bench) {
      const changes = { only: ['fgmdm'], 'variants.decoder.fgmdm.model': type };
      const trial = oneSubject(bench, changes, 'fgmdm.accuracy');
      return { ...trial, input: { ...trial.input, name: type }, peers: [{ name: 'pyRiemann', run: 'decoders.means' }] };
    },
  });

export default [tangent, permutations, meansJob('mdm'), meansJob('fgmdm')];
