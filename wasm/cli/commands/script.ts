import type { Command } from 'commander';
import { changeRecipe, type Changes } from '../../api/node.ts';
import { exportScript } from '../../api/script/index.ts';
import { commaList, setOption, withSession } from '../options.ts';
import { readRecipe, writeWhole } from '../storage.ts';
import { print, warn } from '../terminal.ts';

async function script(
  name: string,
  { only, set, out }: { only?: string[]; set?: Changes; out?: string },
): Promise<void> {
  const recipe = await readRecipe(name);
  const { text, notes } = await withSession([], undefined, (session) =>
    exportScript(session, changeRecipe(session, recipe, { ...set, ...(only && { only }) })),
  );
  if (out === undefined) print(text.trimEnd());
  else await writeWhole(out, text);
  for (const note of notes) warn(note);
}

export default function register(program: Command): void {
  program
    .command('script')
    .description('write a recipe as a Python script for MNE and scikit-learn')
    .argument('<recipe>', 'a recipe file, or the name of a built-in one')
    .option('--only <names>', 'keep the variants that have all these names', commaList)
    .addOption(setOption())
    .option('--out <file>', 'write it there, and not to standard output')
    .action(script);
}
