import { type Component, extractFeatures, processSignal } from '../../wasm/api/node.ts';
import { defineJob, type Job } from '../job.ts';
import { realSignal, type Values, within } from '../real-signal.ts';

function featureJob(feature: Component, peer: string): Job {
  return defineJob<Values, Values>({
    name: feature.type,
    extra: true,
    async prepare(bench) {
      const { description, ...signal } = await realSignal(bench);
      const cut = { type: 'segments', duration: 2, start: 'tiled', everyLabel: false };
      const { samples, rate, epochLength, labels = [] } = processSignal(bench.session, signal, [cut]);
      return {
        description: `${String(labels.length)} epochs of 2 s from ${description}`,
        ours: { api: () => extractFeatures(bench.session, { samples, rate, epochLength }, [feature])[0] ?? samples },
        input: { samples, rate, length: epochLength, name: feature.type },
        peers: [{ name: peer, run: 'signal_processing.features' }],
        agree: within(1e-4),
      };
    },
  });
}

export default [
  featureJob({ type: 'band-power' }, 'NumPy'),
  featureJob({ type: 'amplitudes' }, 'NumPy'),
  featureJob({ type: 'spectral-power' }, 'SciPy'),
  featureJob({ type: 'covariance' }, 'pyRiemann'),
];
