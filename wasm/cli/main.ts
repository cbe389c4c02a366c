import { Command, CommanderError } from 'commander';
import { problemOf, VERSION } from '../api/node.ts';
import { EXIT, warn } from './terminal.ts';

const program = new Command('sulcus')
  .description('An EEG laboratory. Recordings never leave this machine.')
  .version(VERSION)
  .exitOverride();

const commands = import.meta.glob<(program: Command) => void>('./commands/*.ts', { eager: true, import: 'default' });
for (const register of Object.values(commands)) register(program);

// A reader such as `head` may stop early.
process.stdout.on('error', () => process.exit());

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) warn(problemOf(error).message);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.badInput;
}
