import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { kindOfModel, predict, problemOf, type Session, SulcusError } from '../../api/node.ts';
import { commaList, jsonOption, threadsOption, withSession } from '../options.ts';
import { type OutputOptions, outputReport } from '../report-output.ts';
import { progressLine } from '../terminal.ts';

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

async function run(modelPath: string, paths: string[], options: Options): Promise<void> {
  await withSession(paths, options.threads, async (session) => {
    const { model } = await readModel(session, modelPath);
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
    .option('--out <dir>', 'write the report and its tables there')
    .addOption(jsonOption())
    .action(run);
}
