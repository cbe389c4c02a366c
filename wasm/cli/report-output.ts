import { join } from 'node:path';
import type { Report, Session } from '../api/node.ts';
import { reportText } from './report-text.ts';
import { writeWhole } from './storage.ts';
import { clearProgress, print, printJson, warn } from './terminal.ts';

export interface OutputOptions {
  out?: string;
  json?: boolean;
}

/** Prints a report, and with `out` writes its files. */
export async function outputReport(session: Session, report: Report, { out, json }: OutputOptions): Promise<void> {
  clearProgress();
  for (const { message } of report.problems) warn(`Left out: ${message}`);
  if (json) printJson(report);
  else print(reportText(report));
  if (out !== undefined) await writeWhole(join(out, 'report.json'), JSON.stringify(report));
}
