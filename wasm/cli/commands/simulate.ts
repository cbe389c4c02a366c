import { join } from 'node:path';
import { Argument, type Command } from 'commander';
import { simulate, SIMULATED_LAYOUTS, type SimulatedLayout, type SimulationOptions } from '../../api/simulate.ts';
import { wholeNumber, withSession } from '../options.ts';
import { writeWhole } from '../storage.ts';
import { print } from '../terminal.ts';

async function write(layout: SimulatedLayout, folder: string, options: SimulationOptions): Promise<void> {
  await withSession([], undefined, async (session) => {
    for (const { path, bytes } of simulate(session, layout, options)) {
      await writeWhole(join(folder, path), bytes);
      print(join(folder, path));
    }
  });
}

export default function register(program: Command): void {
  program
    .command('simulate')
    .description('write simulated recordings into DIR/simulated')
    .addArgument(new Argument('<layout>', 'the data set whose files they are like').choices(SIMULATED_LAYOUTS))
    .argument('<dir>')
    .option('--full', 'as large as the real data set')
    .option('--subjects <n>', 'how many people', wholeNumber)
    .option('--runs <n>', 'how many runs or series for each', wholeNumber)
    .option('--trials <n>', 'how many trials in each', wholeNumber)
    .option('--seed <n>', 'another seed gives other people', wholeNumber)
    .action(write);
}
