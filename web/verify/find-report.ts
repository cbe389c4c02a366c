import { problemOf, SulcusError } from '../../wasm/api/errors.ts';
import type { Report } from '../../wasm/api/report.ts';
import { checkReport } from '../../wasm/api/verify.ts';
import { isJson, readJson } from '../files/json.ts';
import { baseName, type LocalFile } from '../files/local-file.ts';
import { checkRecipe, isObject } from '../links/shape.ts';

/** The report that was opened last. Data sets hold other JSON files, which are passed over. */
export async function findReport(open: LocalFile[]): Promise<Report | undefined> {
  for (const file of open.filter(isJson).reverse()) {
    const isNamed = /report/i.test(baseName(file.path));
    const value = await readJson(file).catch((error: unknown) => {
      if (isNamed) throw error;
    });
    if (!isNamed && !(isObject(value) && 'digest' in value)) continue;
    try {
      const report = checkReport(value);
      return { ...report, recipe: checkRecipe(report.recipe) };
    } catch (error) {
      throw new SulcusError('bad_file', `${file.path}: ${problemOf(error).message}`);
    }
  }
  return undefined;
}
