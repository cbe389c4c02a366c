import { fitIca } from '../../wasm/api/signal-analysis.ts';
import { assertClose } from '../inputs.ts';
import { defineJob } from '../job.ts';
import { CHANNELS, realSignal, type Values } from '../real-signal.ts';

type Fit = Record<'filters' | 'patterns', Values>;

/** The number of iterations depends on the random start, so one start would measure luck. */
const SEEDS = [0, 1, 2, 3, 4];
const GAUSSIAN_LOG_COSH = 0.374567;

function rowsOf({ data, shape: [rows = 0, columns = 0] }: Values): Values['data'][] {
  return Array.from({ length: rows }, (_, row) => data.subarray(row * columns, (row + 1) * columns));
}

/** Scaled so that its largest weight is 1, since a component's sign and size are arbitrary. */
function shapeOf(pattern: Iterable<number>): number[] {
  const peak = [...pattern].reduce((most, weight) => (Math.abs(weight) > Math.abs(most) ? weight : most));
  return Array.from(pattern, (weight) => weight / peak);
}

/** Components of about the same strength may come in another order. */
function assertSameStrongest(ours: Values, theirs: Values | undefined): void {
  const shape = shapeOf(rowsOf(ours)[0] ?? []);
  const distance = (other: number[]): number => Math.hypot(...other.map((weight, at) => weight - (shape[at] ?? NaN)));
  const shapes = theirs ? rowsOf(theirs).map(shapeOf) : [];
  assertClose(
    shape,
    shapes.reduce((best, other) => (distance(other) < distance(best) ? other : best)),
    0.05,
  );
}

/** What FastICA maximises: how far a source is from Gaussian. */
function contrastOf(filter: Values['data'], samples: Values): number {
  const source = new Float64Array(samples.shape[1] ?? 0);
  for (const [channel, row] of rowsOf(samples).entries()) {
    const weight = filter[channel] ?? NaN;
    for (let at = 0; at < source.length; at++) source[at] = (source[at] ?? NaN) + weight * (row[at] ?? NaN);
  }
  const meanOf = (term: (value: number) => number): number =>
    source.reduce((sum, value) => sum + term(value), 0) / source.length;
  const mean = meanOf((value) => value);
  const deviation = Math.sqrt(meanOf((value) => (value - mean) ** 2));
  return Math.abs(meanOf((value) => Math.log(Math.cosh((value - mean) / deviation))) - GAUSSIAN_LOG_COSH);
}

function bestContrast(fits: Fit[], samples: Values): number {
  const totalOf = ({ filters }: Fit): number => rowsOf(filters).reduce((sum, row) => sum + contrastOf(row, samples), 0);
  return Math.max(...fits.map(totalOf));
}

export default [
  defineJob<Fit[], Fit[]>({
    name: 'ica',
    async prepare(bench) {
      const { description, ...signal } = await realSignal(bench);
      const components = Math.min(20, CHANNELS[bench.size]);
      return {
        description: `${description}, ${String(components)} components, from five random starts`,
        ours: { api: () => SEEDS.map((seed) => fitIca(bench.session, signal, { components, seed, highPass: 0 })) },
        input: { ...signal, components, seeds: SEEDS },
        peers: [{ name: 'MNE (FastICA)', goal: 2, run: 'signal_processing.ica' }],
        agree(ours, theirs) {
          assertClose([bestContrast(ours, signal.samples)], [bestContrast(theirs, signal.samples)], 0.005);
          // The other sizes have several optima, and MNE's own starts end in different ones.
          if (bench.size !== 'reference') return;
          for (const [start, { patterns }] of ours.entries()) assertSameStrongest(patterns, theirs[start]?.patterns);
        },
      };
    },
  }),
];
