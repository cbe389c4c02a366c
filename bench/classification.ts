import type { Classification, NdArray, Rows } from '../wasm/api/node.ts';
import { realData } from './inputs.ts';
import type { Bench } from './job.ts';
import { PythonPeers } from './python.ts';

const SHAPES = {
  reference: { people: 32, trials: 32, level: 3 },
  small: { people: 4, trials: 16, level: 2 },
  large: { people: 40, trials: 60, level: 5 },
};

export interface IdentityTask {
  description: string;
  task: Classification;
  /** The test rows' labels. */
  truth: Int32Array;
}

type Arrays = Record<'training' | 'test', Rows> & Record<'labels' | 'truth', NdArray<Int32Array>>;

/** Scaled wavelet energies of real recordings. At the reference size they have the shape of one fold of DEAP. */
export async function identityTask({ size, scratch }: Bench): Promise<IdentityTask> {
  const python = new PythonPeers(1, scratch);
  try {
    await python.prepare('biometrics.identity_task', { folder: realData('eegmmidb'), ...SHAPES[size] });
    const { training, labels, test, truth } = (await python.run(true)).result as Arrays;
    return {
      description: `${training.shape.join(' × ')}, ${String(SHAPES[size].people)} classes; fit and predict`,
      task: { training, labels: labels.data, test },
      truth: truth.data,
    };
  } finally {
    python.close();
  }
}

export function shareAlike(a: Int32Array, b: Int32Array): number {
  return a.filter((label, row) => label === b[row]).length / a.length;
}

export function assertNear(ours: number, theirs: number, tolerance: number, what: string): void {
  if (!(Math.abs(ours - theirs) <= tolerance)) {
    throw new Error(`${what} is ${String(ours)} against the peer's ${String(theirs)}.`);
  }
}
