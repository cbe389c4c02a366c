import { classify, type Component, type NdArray } from '../../wasm/api/node.ts';
import { assertNear, identityTask, shareAlike } from '../classification.ts';
import { defineJob, type Job } from '../job.ts';

/** Those without a goal are extra jobs. */
function classifierJob(name: string, model: Component, goal?: number): Job {
  return defineJob<Int32Array, NdArray<Int32Array>>({
    name,
    extra: goal === undefined,
    async prepare(bench) {
      const { description, task, truth } = await identityTask(bench);
      return {
        description,
        ours: { api: () => classify(bench.session, model, task).labels },
        input: { ...task, name, threads: bench.threads },
        peers: [{ name: 'scikit-learn', goal, run: 'biometrics.fit_and_predict' }],
        agree(ours, { data: theirs }) {
          if (!['forest', 'adaboost'].includes(model.type))
            assertNear(shareAlike(ours, theirs), 1, 0.01, 'The agreement');
          assertNear(shareAlike(ours, truth), shareAlike(theirs, truth), 0.07, 'The accuracy');
        },
      };
    },
  });
}

export default [
  classifierJob('svm', { type: 'svm', C: 100, gamma: 'auto' }, 4),
  classifierJob('knn', { type: 'knn', k: 1 }, 2),
  classifierJob('gnb', { type: 'naive-bayes', smoothing: 1e-3 }, 2),
  classifierJob('forest', { type: 'forest', trees: 750, criterion: 'entropy' }, 10),
  classifierJob('svm-linear', { type: 'svm', kernel: 'linear', C: 300 }),
  classifierJob('knn-manhattan', { type: 'knn', k: 5, p: 1 }),
  classifierJob('stumps', { type: 'adaboost', rounds: 50, learningRate: 1 }),
  classifierJob('logistic', { type: 'logistic', C: 1 }),
  classifierJob('lda', { type: 'lda' }),
  classifierJob('ridge', { type: 'ridge', penalty: 0.1 }),
];
