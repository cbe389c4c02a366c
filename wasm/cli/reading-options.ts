import { basename } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  filesAt,
  listRecordings,
  problemOf,
  type Reading,
  type Session,
  SulcusError,
  type VoltageUnit,
} from '../api/node.ts';
import { withSession } from './options.ts';

export interface ReadingOptions {
  rate?: number;
  unit?: VoltageUnit;
  events?: string;
  positions?: string;
  pattern?: string;
  triggerMask?: number;
}

function positiveNumber(text: string): number {
  const number = Number(text.replace(',', '.'));
  if (!(number > 0)) throw new InvalidArgumentError('It must be a number above 0.');
  return number;
}

export function addReadingOptions(command: Command): Command {
  return command
    .option('--rate <hz>', "the sampling rate of a table that doesn't state it", positiveNumber)
    .addOption(
      new Option('--unit <unit>', 'the unit of EEG values where the file states none').choices(['nV', 'uV', 'mV', 'V']),
    )
    .option('--events <file>', 'a table or an EDF+ file to take the events from')
    .option('--positions <file>', "a .locs, .sfp or .tsv file with the electrodes' positions")
    .option('--pattern <pattern>', 'how names give subject and run, such as "p{subject}_r{run}"')
    .option(
      '--trigger-mask <bits>',
      "the bits of BDF's Status channel that hold triggers, such as 0xFF",
      positiveNumber,
    );
}

/** These commands take an answer as an option, where a recipe has a setting. */
export function namingOptions(message: string): string {
  return message.replace(/as the setting data\.reading\.(\w+), such as (\w+)/, 'with the option --$1, such as --$1 $2');
}

/** Opens a file or a folder, and the files that the options name, for the length of `work`. */
export async function withRecordings(
  path: string,
  { rate, unit, events, positions, pattern, triggerMask }: ReadingOptions,
  work: (session: Session, reading: Reading) => void | Promise<void>,
): Promise<void> {
  const reading = {
    rate,
    unit,
    pattern,
    triggerMask,
    events: events && basename(events),
    positions: positions && basename(positions),
  };
  try {
    await withSession([path], undefined, async (session) => {
      await session.add([events, positions].flatMap((file) => (file ? filesAt(file) : [])));
      await work(session, reading);
    });
  } catch (error) {
    const problem = problemOf(error);
    throw SulcusError.from({ ...problem, message: namingOptions(problem.message) });
  }
}

/** The path by which the engine knows what the user named. Throws unless that is one recording. */
export function onlyRecording(session: Session, path: string, reading: Reading): string {
  const { sources, problems } = listRecordings(session, reading);
  const name = basename(path);
  if (session.files.some((file) => file.path === name)) return name;
  const [first] = sources;
  if (first && sources.length === 1) return first.path;
  if (!first && problems[0]) throw SulcusError.from(problems[0]);
  throw new SulcusError('mismatch', `${path} holds ${String(sources.length)} recordings. Name one.`, path);
}
