import type { Command } from 'commander';
import { verify } from '../../api/node.ts';
import { jsonOption, threadsOption, withSession } from '../options.ts';
import { readReport } from '../storage.ts';
import { clearProgress, EXIT, print, printJson, progressLine } from '../terminal.ts';

const SENTENCES = {
  identical: 'The inputs and the results are identical.',
  'within-rounding': 'The inputs match, and the results are the same within rounding. Another version made the report.',
  different: 'The rerun differs from the report.',
};

async function verifyReport(
  path: string,
  paths: string[],
  options: { threads?: number; json?: boolean },
): Promise<void> {
  const report = await readReport(path);
  const { outcome, differences, rerun } = await withSession(paths, options.threads, (session) =>
    verify(session, report, progressLine()),
  );
  clearProgress();
  if (options.json) printJson({ outcome, differences, digest: rerun?.digest ?? null });
  else print([SENTENCES[outcome], ...differences].join('\n  '));
  if (outcome === 'different') process.exitCode = EXIT.differs;
}

export default function register(program: Command): void {
  program
    .command('verify')
    .description("rerun a report's recipe, and say whether inputs and results are the same")
    .argument('<report>', 'a report.json')
    .argument('<path...>', 'the recordings')
    .addOption(threadsOption())
    .addOption(jsonOption())
    .action(verifyReport);
}
