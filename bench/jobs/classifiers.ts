import { classify, type Component, type NdArray } from '../../wasm/api/node.ts';
import { assertNear, identityTask, shareAlike } from '../classification.ts';
import { defineJob, type Job } from '../job.ts';

function classifierJob(name: string, goal: number, model: Component): Job {
  return defineJob<Int32Array, NdArray<Int32Array>>({
    name,
    async prepare(bench) {
      const { description, task, truth } = await identityTask(bench);
      return {
        description,
        ours: { api: () => classify(bench.session, model, task).labels },
        input: { ...task, name, threads: bench.threads },
        peers: [{ name: 'scikit-learn', goal, run: 'biometrics.fit_and_predict' }],
        agree(ours, { data: theirs }) {
          if (model.type !== 'forest') assertNear(shareAlike(ours, theirs), 1, 0.01, 'The agreement');
          assertNear(shareAlike(ours, truth), shareAlike(theirs, truth), 0.07, 'The accuracy');
        },
      };
    },
  });
}

export default [
  classifierJob('svm', 4, { type: 'svm', C: 100, gamma: 'auto' }),
  classifierJob('knn', 2, { type: 'knn', k: 1 }),
  classifierJob('gnb', 2, { type: 'naive-bayes', smoothing: 1e-3 }),
  classifierJob('forest', 10, { type: 'forest', trees: 750, criterion: 'entropy' }),
];
