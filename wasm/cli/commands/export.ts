import { statSync } from 'node:fs';
import { extname } from 'node:path';
import type { Command } from 'commander';
import { type DiskFile, EXPORT_FORMATS, exportParts, type Session, SulcusError } from '../../api/node.ts';
import { addReadingOptions, onlyRecording, type ReadingOptions, withRecordings } from '../reading-options.ts';
import { readRecipe, writeWhole } from '../storage.ts';
import { warn } from '../terminal.ts';

interface Options extends ReadingOptions {
  recipe?: string;
  keepPatient?: boolean;
}

/** By the file's identity, since links and letter case give one file many names. */
function refuseToReplaceInput(session: Session, out: string): void {
  const target = statSync(out, { throwIfNoEntry: false });
  const isTarget = ({ location }: DiskFile): boolean => {
    const input = statSync(location);
    return input.dev === target?.dev && input.ino === target.ino;
  };
  if (target && (session.files as DiskFile[]).some(isTarget)) {
    throw new SulcusError(
      'mismatch',
      `${out} is one of the inputs, which an export never replaces. Choose another name.`,
      out,
    );
  }
}

async function write(path: string, out: string, options: Options): Promise<void> {
  const format = EXPORT_FORMATS.find((name) => extname(out).toLowerCase() === `.${name}`);
  if (!format) throw new SulcusError('mismatch', `${out} must end in .edf, .bdf or .csv.`, out);
  const steps = options.recipe === undefined ? [] : (await readRecipe(options.recipe)).steps;
  await withRecordings(path, options, async (session, reading) => {
    refuseToReplaceInput(session, out);
    const recording = onlyRecording(session, path, reading);
    await writeWhole(
      out,
      exportParts(session, recording, { format, reading, steps, keepPatient: options.keepPatient }),
    );
    warn(`Wrote ${out}.`);
  });
}

export default function register(program: Command): void {
  const command = program
    .command('export')
    .description('write a recording as EDF+, BDF+ or CSV')
    .argument('<path>', 'the recording')
    .argument('<out>', 'the file to write, ending in .edf, .bdf or .csv')
    .option('--recipe <recipe>', "do this recipe's steps first")
    .option('--keep-patient', "copy the patient's fields and the date, which are otherwise left out");
  addReadingOptions(command).action(write);
}
