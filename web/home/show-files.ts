import { engine } from '../engine/client.ts';
import { isJson } from '../files/json.ts';
import type { LocalFile } from '../files/local-file.ts';
import { openRecipe } from '../links/open-recipe.ts';
import { hrefOf, navigate } from '../shell/router.ts';

const MOTOR_IMAGERY_RUN = /S\d{3}R(0[3-9]|1\d)\.edf$|task-motion|^simulated\/motor-imagery/i;

/** Recordings that belong to no study are best looked at first. */
async function pageForRecordings(): Promise<string> {
  const { sources, published } = await engine.call('listRecordings');
  if (published.length > 0 || sources.some(({ format }) => format === 'deap')) return 'biometrics';
  if (sources.some(({ path }) => /series\d+_data/i.test(path))) return 'grasp';
  return sources.some(({ path }) => MOTOR_IMAGERY_RUN.test(path)) ? 'motor-imagery' : 'workbench';
}

/** Goes to the page that suits what was opened. */
export async function showFiles(added: LocalFile[]): Promise<void> {
  const [first] = added;
  if (added.some(({ path }) => /report[^/]*\.json$/i.test(path))) navigate(hrefOf('verify'));
  else if (first && added.every(isJson)) await openRecipe(first);
  else navigate(hrefOf(await pageForRecordings()));
}
