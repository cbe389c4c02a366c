import { readSignals } from '../../wasm/api/files.ts';
import { changeRecipe, type Changes, filesAt, type NdArray, processSignal } from '../../wasm/api/node.ts';
import { assertClose, physioNetRun } from '../inputs.ts';
import { type Bench, defineJob, type Trial } from '../job.ts';

const MOTOR_STRIP = ['C5', 'C3', 'C1', 'Cz', 'C2', 'C4', 'C6'];

const iir = defineJob<NdArray<Float32Array>, NdArray<Float32Array | Float64Array>>({
  name: 'iir',
  async prepare({ size, session }) {
    await session.add(filesAt(physioNetRun(1, 3)));
    const { samples: run, sampleRate: rate } = readSignals(session, session.files[0]?.path ?? '');
    const [channels, length] = { small: [5, 1600], reference: run.shape, large: [100, 150_000] }[size];
    const data = new Float32Array((channels ?? 0) * (length ?? 0)).map((_, at) => run.data[at % run.data.length] ?? 0);
    const samples = { data, shape: [channels ?? 0, length ?? 0] };
    const band = { low: 8, high: 12 };
    return {
      description: `${samples.shape.join(' × ')} samples, 8–12 Hz, forward and back`,
      ours: { api: () => processSignal(session, { samples, rate }, [{ type: 'iir', ...band }]).samples },
      input: { samples, rate, ...band },
      peers: [
        { name: 'MNE', goal: 4, run: 'decoders.mne_iir' },
        { name: 'SciPy', goal: 2, run: 'decoders.scipy_iir' },
      ],
      agree: (ours, theirs) => assertClose(ours.data, theirs.data, 1e-3),
    };
  },
});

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

export default [iir, tangent, permutations];
