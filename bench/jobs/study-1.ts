import { filesAt, type Report } from '../../wasm/api/node.ts';
import { command, physioNetRun } from '../inputs.ts';
import { defineJob } from '../job.ts';

const STUDY = 'motor-imagery/original';
const SUBJECTS = { reference: [14, 15, 16, 17, 18], small: [3] };

export default [
  defineJob<Report, Record<string, number>>({
    name: 'study-1',
    sizes: ['reference', 'small'],
    prepare({ size, session, threads }) {
      const subjects = size === 'small' ? SUBJECTS.small : SUBJECTS.reference;
      const files = subjects.map((subject) => [physioNetRun(subject, 3), physioNetRun(subject, 4)]);
      return {
        description: `${String(2 * files.length)} EDF files to the report`,
        ours: {
          async api() {
            session.remove();
            await session.add(filesAt(...files.flat()));
            return session.run(STUDY);
          },
          cli: () => command<Report>('run', STUDY, ...files.flat(), '--threads', String(threads)),
        },
        input: { files, mapped: Math.max(subjects.indexOf(15), 0) },
        peers: [{ name: 'MNE, scikit-learn', goal: 5, run: 'study_1.whole_study' }],
        agree({ metrics }, counts) {
          const differing = Object.keys(counts).filter((key) => metrics[key] !== counts[key]);
          if (differing.length > 0) throw new Error(`The counts differ: ${differing.join(', ')}.`);
        },
      };
    },
  }),
];
