import { digestOf, resultBlocks } from './digest.ts';
import { problemOf, SulcusError } from './errors.ts';
import { type Input, type Report, REPORT_FORMAT } from './report.ts';
import { type RunOptions, VERSION } from './run.ts';
import type { Session } from './session.ts';

export interface Verdict {
  /** Only a report from another version can be the same within rounding. */
  outcome: 'identical' | 'within-rounding' | 'different';
  /** A sentence for each input and each result that differs. */
  differences: string[];
  /** Absent if the recipe would not run on these files. */
  rerun?: Report;
}

/** Relative. Samples are float32, so another order of sums moves a result by about a millionth. */
const ROUNDING = 1e-4;

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** Throws unless this is a report that this version reads. */
export function checkReport(value: unknown): Report {
  const refusal = (cause: string): SulcusError => new SulcusError('bad_file', cause);
  if (!isObject(value) || typeof value.format !== 'number') throw refusal('This is not a report: it has no format.');
  if (value.format > REPORT_FORMAT) {
    throw refusal(
      `The report has format ${String(value.format)}, and this Sulcus reads up to ${String(REPORT_FORMAT)}. Open it with a newer Sulcus.`,
    );
  }
  const isListOfObjects = (list: unknown): boolean => Array.isArray(list) && list.every(isObject);
  const parts = {
    recipe: isObject(value.recipe),
    metrics: isObject(value.metrics),
    blocks: isListOfObjects(value.blocks),
    inputs: isListOfObjects(value.inputs),
    digest: typeof value.digest === 'string',
  };
  const damaged = Object.entries(parts).find(([, whole]) => !whole)?.[0];
  if (damaged) throw refusal(`This is not a whole report: "${damaged}" is missing or damaged.`);
  return value as unknown as Report;
}

const nameOf = ({ path }: Pick<Input, 'path'>): string => path.slice(path.lastIndexOf('/') + 1);

/** Folders may have moved, so an input is matched by its hash first, and then by its name. */
function inputDifferences(claimed: Input[], found: Input[]): string[] {
  const unmatched = (these: Input[], others: Input[]): Input[] => {
    const hashes = new Set(others.map(({ sha256 }) => sha256));
    return these.filter(({ sha256 }) => !hashes.has(sha256));
  };
  const [lost, gained] = [unmatched(claimed, found), unmatched(found, claimed)];
  const [lostNames, gainedNames] = [new Set(lost.map(nameOf)), new Set(gained.map(nameOf))];
  return [
    ...lost.map(
      (input) => `The input ${input.path} ${gainedNames.has(nameOf(input)) ? 'has other contents' : 'is missing'}.`,
    ),
    ...gained
      .filter((input) => !lostNames.has(nameOf(input)))
      .map(({ path }) => `The input ${path} is not in the report.`),
  ];
}

function largestIn(list: unknown[]): number {
  return list.reduce<number>((most, item) => (typeof item === 'number' ? Math.max(most, Math.abs(item)) : most), 0);
}

/**
 * Whether `found` bears out what another version wrote. Its titles and labels may differ, and it may have more fields,
 * but lists must agree item by item. Their numbers are compared on the scale of the largest, since a curve's zero
 * crossings have no digits to spare.
 */
function bearsOut(claimed: unknown, found: unknown, scale = 0): boolean {
  if (typeof claimed === 'number') {
    return typeof found === 'number' && Math.abs(claimed - found) <= ROUNDING * Math.max(scale, Math.abs(claimed));
  }
  if (Array.isArray(claimed)) {
    if (!Array.isArray(found) || found.length !== claimed.length) return false;
    const inner = claimed.every((item) => typeof item === 'number') ? largestIn(claimed) : 0;
    return claimed.every((item, at) => bearsOut(item, found[at], inner));
  }
  if (!isObject(claimed)) return claimed === undefined || claimed === found;
  return Object.entries(claimed).every(
    ([key, part]) => typeof part === 'string' || bearsOut(part, isObject(found) ? found[key] : undefined),
  );
}

const isIdentical = (a: unknown, b: unknown): boolean =>
  isObject(a) && isObject(b) ? Object.keys({ ...a, ...b }).every((key) => isIdentical(a[key], b[key])) : a === b;

function resultDifferences(claimed: Report, found: Report): string[] {
  const agrees = claimed.version === VERSION ? isIdentical : bearsOut;
  const shown = (value: unknown): string => JSON.stringify(value) ?? 'absent';
  const metrics = Object.keys({ ...claimed.metrics, ...found.metrics })
    .filter((key) => !agrees(claimed.metrics[key], found.metrics[key]))
    .map(
      (key) =>
        `The result ${key} is ${shown(claimed.metrics[key])} in the report, and ${shown(found.metrics[key])} here.`,
    );
  const [was, is] = [claimed, found].map(
    ({ blocks }) => new Map(resultBlocks(blocks).map((block) => [block.id, block])),
  );
  const blocks = [...new Map([...(was ?? []), ...(is ?? [])]).values()]
    .filter(({ id }) => !agrees(was?.get(id), is?.get(id)))
    .map(({ id, type, title }) => `The ${type} "${title || id}" differs.`);
  return [...metrics, ...blocks];
}

/** The open files that have the name of one of the report's inputs. */
async function namesakes(session: Session, report: Report): Promise<Input[]> {
  const names = new Set(report.inputs.map(nameOf));
  const inputs: Input[] = [];
  for (const file of session.files.filter((open) => names.has(nameOf(open))))
    inputs.push(await session.input(file.path));
  return inputs;
}

/** Runs a report's recipe on the open files, and compares the inputs and the results. */
export async function verify(
  session: Session,
  stored: unknown,
  onProgress?: RunOptions['onProgress'],
): Promise<Verdict> {
  const report = checkReport(stored);
  if (!report.complete)
    throw new SulcusError('mismatch', 'The report is of a cancelled run, which no rerun can repeat.');
  let rerun: Report;
  try {
    rerun = await session.run(report.recipe, { onProgress });
  } catch (error) {
    const differences = inputDifferences(report.inputs, await namesakes(session, report));
    if (differences.length === 0 || problemOf(error).code === 'bad_recipe') throw error;
    return { outcome: 'different', differences: [...differences, problemOf(error).message] };
  }
  const differences = [...inputDifferences(report.inputs, rerun.inputs), ...resultDifferences(report, rerun)];
  if (report.digest !== (await digestOf(session, report))) {
    differences.push("The report's digest is not that of its own results: it was changed after it was written.");
  }
  const same = report.digest === rerun.digest ? 'identical' : 'within-rounding';
  return { outcome: differences.length > 0 ? 'different' : same, differences, rerun };
}
