import { classify, type NdArray } from '../../wasm/api/node.ts';
import { assertNear, identityTask, shareAlike } from '../classification.ts';
import { defineJob } from '../job.ts';

const EPOCHS = 100;

export default [
  defineJob<Int32Array, NdArray<Int32Array>>({
    name: 'mlp',
    async prepare(bench) {
      const { description, task, truth } = await identityTask(bench);
      return {
        description: `${description}; ${String(EPOCHS)} epochs`,
        ours: { api: () => classify(bench.session, { type: 'mlp', epochs: EPOCHS }, task).labels },
        input: { ...task, epochs: EPOCHS },
        peers: [{ name: 'scikit-learn', goal: 2, run: 'networks.perceptron' }],
        agree(ours, { data: theirs }) {
          // Batch norm learns faster, so being ahead of the peer is no disagreement.
          const peerAccuracy = shareAlike(theirs, truth);
          assertNear(Math.min(shareAlike(ours, truth), peerAccuracy), peerAccuracy, 0.07, 'The accuracy');
        },
      };
    },
  }),
];
