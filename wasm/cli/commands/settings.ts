import type { Command } from 'commander';
import { describeSchema, jsonSchema, SulcusError } from '../../api/node.ts';
import { withSession } from '../options.ts';
import { reference } from '../reference.ts';
import { print, printJson } from '../terminal.ts';

async function settings(name: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const schema = await withSession([], 1, describeSchema);
  const text = reference(schema, name);
  if (!text) throw new SulcusError('bad_recipe', `Nothing is named "${name ?? ''}". Without a name, all are listed.`);
  if (json) printJson(jsonSchema(schema));
  else print(text);
}

export default function register(program: Command): void {
  program
    .command('settings')
    .description("describe a recipe's settings")
    .argument('[name]', 'a step, model or family, such as filter, svm or classifier')
    .option('--json', 'print the JSON Schema of recipes')
    .action(settings);
}
