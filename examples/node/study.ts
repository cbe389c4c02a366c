// Runs study 1 on the folders named on the command line, or on simulated recordings.
import { fileFromBytes, filesAt, openSession, type Report, simulate } from 'sulcus/node';

const session = await openSession();
const folders = process.argv.slice(2);
await session.add(
  folders.length > 0
    ? filesAt(...folders)
    : [...simulate(session, 'motor-imagery')].map(({ path, bytes }) => fileFromBytes(path, bytes)),
);

const report: Report = await session.run('motor-imagery/original');
console.log(
  `${report.simulated ? 'Simulated trials' : 'Trials'} named correctly:`,
  report.metrics['six.k9.imagined.correct'],
);
console.log('Digest:', report.digest);
session.close();
