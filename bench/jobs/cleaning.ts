import { processSignal } from '../../wasm/api/arrays.ts';
import { describeRecording } from '../../wasm/api/files.ts';
import type { Component } from '../../wasm/api/recipe.ts';
import { defineJob, type Job } from '../job.ts';
import { CHANNELS, realSignal, within } from '../real-signal.ts';

const CUE_SECONDS = 4;
const epochs = [{ type: 'epochs', classes: [{ name: 'cue' }], window: [-0.2, 2] }, { type: 'baseline' }];

/** Without a tolerance, the step has no peer. */
function stepJob(name: string, steps: Component[], tolerance?: number): Job {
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
        peers: tolerance ? [{ name: name === 'standardise' ? 'SciPy' : 'MNE', run: 'cleaning.step' }] : [],
        agree: within(tolerance ?? 0),
      };
    },
  });
}

export default [
  stepJob('notch', [{ type: 'notch', frequencies: [60] }], 1e-5),
  stepJob('reference', [{ type: 'reference' }], 1e-6),
  stepJob(
    'bipolar',
    [{ type: 'bipolar', anodes: ['FC5', 'FC3', 'FC1', 'FCz'], cathodes: ['FC2', 'FC4', 'FC6', 'C5'] }],
    1e-6,
  ),
  stepJob('crop', [{ type: 'crop', window: [5, 55] }], 1e-6),
  stepJob('standardise', [{ type: 'standardise' }], 1e-5),
  stepJob('find-bad-channels', [{ type: 'find-bad-channels' }]),
  // The small size has no channel above the eyes to tell blinks by.
  { ...stepJob('picard', [{ type: 'ica', method: 'picard' }]), sizes: ['reference', 'large'] },
  stepJob('laplacian', [{ type: 'laplacian' }], 2e-3),
  stepJob('repair', [{ type: 'marks', badChannels: ['FC3', 'FC2'] }, { type: 'repair' }], 1e-3),
  stepJob('epochs', epochs, 1e-6),
  stepJob('reject', [...epochs, { type: 'reject', peakToPeak: 600.5 }], 1e-6),
];
