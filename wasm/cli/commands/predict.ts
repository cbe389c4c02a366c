import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { kindOfModel, predict, problemOf, type Session, submissionCsv, SulcusError } from '../../api/node.ts';
import { commaList, jsonOption, threadsOption, withSession } from '../options.ts';
import { type OutputOptions, outputReport } from '../report-output.ts';
import { writeWhole } from '../storage.ts';
import { clearProgress, progressLine } from '../terminal.ts';

interface Options extends OutputOptions {
  events?: string[];
  threads?: number;
}

async function readModel(session: Session, path: string): Promise<{ model: Uint8Array; kind: string }> {
  try {
    const model = await readFile(path);
    return { model, kind: kindOfModel(session, model) };
  } catch (error) {
    throw new SulcusError('bad_file', `${path}: ${problemOf(error).message}`, path);
  }
}

/** A detector's row for each sample is too much for a report. */
async function writeProbabilities(session: Session, model: Uint8Array, { out, json }: Options): Promise<void> {
  if (json) throw new SulcusError('mismatch', "A detector's predictions are a CSV file, so leave out --json.");
  const csv = submissionCsv(session, model, { onProgress: progressLine() });
  await (out === undefined
    ? pipeline(csv, process.stdout, { end: false })
    : writeWhole(join(out, 'submission.csv'), csv));
  clearProgress();
}

async function run(modelPath: string, paths: string[], options: Options): Promise<void> {
  await withSession(paths, options.threads, async (session) => {
    const { model, kind } = await readModel(session, modelPath);
    if (kind === 'detect') {
      await writeProbabilities(session, model, options);
      return;
    }
    const report = await predict(session, model, { events: options.events, onProgress: progressLine() });
    await outputReport(session, report, options);
  });
}

export default function register(program: Command): void {
  program
    .command('predict')
    .description('apply a model that "run --checkpoint" saved to new recordings')
    .argument('<model>', 'a .safetensors file')
    .argument('<path...>', 'files, or folders to search to any depth')
    .option('--events <names>', "the events to cut epochs around, if they are not the training data's", commaList)
    .addOption(threadsOption())
    .option('--out <dir>', "write the report there, or a detector's submission.csv")
    .addOption(jsonOption())
    .action(run);
}
