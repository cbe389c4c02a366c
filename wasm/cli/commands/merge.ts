import type { Command } from 'commander';
import { mergeReports } from '../../api/node.ts';
import { jsonOption, withSession } from '../options.ts';
import { type OutputOptions, outputReport } from '../report-output.ts';
import { readReport } from '../storage.ts';

async function merge(paths: string[], options: OutputOptions): Promise<void> {
  const parts = await Promise.all(paths.map(async (name) => ({ name, report: await readReport(name) })));
  await withSession([], 1, async (session) => {
    await outputReport(session, await mergeReports(session, parts), options);
  });
}

export default function register(program: Command): void {
  program
    .command('merge')
    .description('join the reports of a sweep that was run in parts with --only')
    .argument('<report...>', 'the report.json of each part')
    .option('--out <dir>', 'write the report, its tables and its figures there')
    .addOption(jsonOption())
    .action(merge);
}
