import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { builtInRecipes, changeRecipe, type Changes, type RunOptions } from '../../api/node.ts';
import { commaList, jsonOption, setOption, threadsOption, withSession } from '../options.ts';
import { type OutputOptions, outputReport } from '../report-output.ts';
import { readRecipe, writeWhole } from '../storage.ts';
import { EXIT, progressLine, warn } from '../terminal.ts';

interface Options extends OutputOptions {
  only?: string[];
  set?: Changes;
  threads?: number;
  checkpoint?: string;
}

function changesFrom({ only, set = {} }: Options): Changes {
  // Someone who names subjects or runs here means those and no others.
  const selects = Object.keys(set).some((key) => /^data\.(subjects|sessions|tasks|runs)/i.test(key));
  return { ...(selects && { 'data.strict': true }), ...set, ...(only && { only }) };
}

async function checkpointing(path: string | undefined): Promise<RunOptions> {
  if (path === undefined) return {};
  const saved = existsSync(path) ? await readFile(path) : undefined;
  return { saved, onCheckpoint: (bytes) => writeWhole(path, bytes) };
}

/** The first Ctrl-C stops the job after its slice, so that it can report and save. A second one ends the process. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) {
    process.once(name, () => {
      warn('Stopping, and keeping what has finished.');
      process.exitCode = EXIT.interrupted;
      controller.abort();
    });
  }
  return controller.signal;
}

async function run(name: string, paths: string[], options: Options): Promise<void> {
  const written = await readRecipe(name);
  await withSession(paths, options.threads, async (session) => {
    const changes = changesFrom(options);
    const recipe = Object.keys(changes).length > 0 ? changeRecipe(session, written, changes) : written;
    const report = await session.run(recipe, {
      signal: interruption(),
      onProgress: progressLine(),
      ...(await checkpointing(options.checkpoint)),
    });
    await outputReport(session, report, options);
  });
}

export default function register(program: Command): void {
  program
    .command('run')
    .description('run a recipe on recordings')
    .argument('<recipe>', 'a recipe file, or the name of a built-in one')
    .argument('<path...>', 'files, or folders to search to any depth')
    .option('--only <names>', 'keep the variants that have all these names, such as svm,L3', commaList)
    .addOption(setOption())
    .addOption(threadsOption())
    .option('--out <dir>', 'write the report, its tables and its figures there')
    .option('--checkpoint <file>', 'save the model there, also while it trains; resume if the file exists')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `\nBuilt-in recipes:\n  ${builtInRecipes.join('\n  ')}\n\n"sulcus settings" describes every setting.`,
    )
    .action(run);
}
