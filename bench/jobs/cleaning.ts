import { processSignal } from '../../wasm/api/arrays.ts';
import { describeRecording } from '../../wasm/api/files.ts';
import { filesAt } from '../../wasm/api/node.ts';
import type { Component } from '../../wasm/api/recipe.ts';
import type { Report } from '../../wasm/api/report.ts';
import { assertClose, command, physioNetRun } from '../inputs.ts';
import { defineJob, type Job } from '../job.ts';
import { CHANNELS, realSignal, within } from '../real-signal.ts';

const CUE_SECONDS = 4;
const epochs = [{ type: 'epochs', classes: [{ name: 'cue' }], window: [-0.2, 2] }, { type: 'baseline' }];

function stepJob(name: string, steps: Component[], tolerance: number): Job {
  return defineJob({
    name,
    extra: true,
    async prepare(bench) {
      const { description, ...signal } = await realSignal(bench);
      const { channels: all } = describeRecording(bench.session, bench.session.files[0]?.path ?? '');
      const channels = all.slice(0, CHANNELS[bench.size]).map((channel) => channel.name);
      const cues = Math.floor((signal.samples.shape[1] ?? 0) / signal.rate / CUE_SECONDS) - 1;
      const onsets = Array.from({ length: cues }, (_, at) => (at + 1) * CUE_SECONDS);
      const events = onsets.map((onset) => ({ onset, label: 'cue' }));
      return {
        description,
        ours: { api: () => processSignal(bench.session, { ...signal, channels, events }, steps).samples },
        input: { ...signal, channels, onsets, name },
        peers: [{ name: 'MNE', run: 'cleaning.step' }],
        agree: within(tolerance),
      };
    },
  });
}

const RUNS = { reference: [3, 4], small: [1], large: [1, 2, 3, 4, 5, 6, 7, 8, 11, 12] };

export default [
  stepJob('notch', [{ type: 'notch', frequencies: [60] }], 1e-5),
  stepJob('reference', [{ type: 'reference' }], 1e-6),
  stepJob('laplacian', [{ type: 'laplacian' }], 2e-3),
  stepJob('repair', [{ type: 'marks', badChannels: ['FC3', 'FC2'] }, { type: 'repair' }], 1e-3),
  stepJob('epochs', epochs, 1e-6),
  stepJob('reject', [...epochs, { type: 'reject', peakToPeak: 600.5 }], 1e-6),
  defineJob({
    name: 'spectrum',
    extra: true,
    prepare({ session, size }) {
      const paths = RUNS[size].map((run) => physioNetRun(15, run));
      const api = async (): Promise<Report> => {
        session.remove();
        await session.add(filesAt(...paths));
        return session.run('explore/spectrum');
      };
      return {
        description: `band powers of ${String(paths.length)} EDF files`,
        ours: { api, cli: () => command<Report>('run', 'explore/spectrum', ...paths) },
        input: { paths },
        peers: [{ name: 'MNE and SciPy', run: 'cleaning.band_powers' }],
        agree({ metrics }: Report, theirs: number[]) {
          assertClose(Object.values(metrics).map(Number), theirs, 1e-5);
        },
      };
    },
  }),
];
