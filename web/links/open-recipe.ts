import { readJson } from '../files/json.ts';
import type { LocalFile } from '../files/local-file.ts';
import { removeFiles } from '../files/store.ts';
import { navigate } from '../shell/router.ts';
import { checkRecipe, isObject } from './shape.ts';
import { hrefOfRecipe } from './use-link.ts';

/** Shows a saved recipe, or the one in a report. */
export async function openRecipe(file: LocalFile): Promise<void> {
  // It is no recording, so it doesn't stay among the open files.
  removeFiles([file.path]);
  const value = await readJson(file);
  navigate(hrefOfRecipe(checkRecipe(isObject(value) && 'digest' in value ? value.recipe : value)));
}
