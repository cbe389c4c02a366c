import { join } from 'node:path';
import { type Report, scalpMap, type Session } from '../api/node.ts';
import { reportText } from './report-text.ts';
import { writeWhole } from './storage.ts';
import { clearProgress, print, printJson, warn } from './terminal.ts';

export interface OutputOptions {
  out?: string;
  json?: boolean;
}

async function writeFiles(session: Session, report: Report, folder: string): Promise<void> {
  // The page's own drawing code, which takes longer to load than most runs take.
  const [{ reportFiles }, { parseHTML }] = await Promise.all([
    import('../../web/export/report-files.ts'),
    import('linkedom'),
  ]);
  const { document } = parseHTML('<!doctype html><html><body></body></html>');
  const files = await reportFiles(report, document, (...args) => Promise.resolve(scalpMap(session, ...args)));
  for (const [path, text] of Object.entries(files)) await writeWhole(join(folder, path), text);
}

/** Prints a report, and with `out` writes its files. */
export async function outputReport(session: Session, report: Report, { out, json }: OutputOptions): Promise<void> {
  clearProgress();
  for (const { message } of report.problems) warn(`Left out: ${message}`);
  if (json) printJson(report);
  else print(reportText(report));
  if (out !== undefined) await writeFiles(session, report, out);
}
