import { digestOf } from './digest.ts';
import { SulcusError } from './errors.ts';
import type { Json, Recipe } from './recipe.ts';
import type { Block, Input, Report, Results, Section } from './report.ts';
import type { Session } from './session.ts';

const SECTIONS: Section[] = ['data', 'headline', 'results', 'signal', 'controls', 'method'];

export interface Part {
  /** For messages: its file's path. */
  name: string;
  report: Report;
}

/** What the report of a part holds for merging. */
interface PartDetails {
  featured: string[];
  outcomes: Json;
  /** The blocks of each figure that is of one named variant, which only the part with that variant has. */
  pinnedBlocks: string[][];
  /** The results that depend on the part's featured variant at most. */
  ownMetrics: string[];
  ownBlocks: string[];
}

const detailsOf = (report: Report): PartDetails => report.details as unknown as PartDetails;

interface Merged {
  recipe: Recipe;
  /** The part that holds the featured variant. */
  leader: number;
  outcomes: Json;
  summary: Pick<Results, 'metrics' | 'blocks'>;
}

function refuse({ name }: Part, cause: string): never {
  throw new SulcusError('mismatch', `${name} ${cause}`, name);
}

const hashesOf = (inputs: Input[]): string =>
  inputs
    .map(({ sha256 }) => sha256)
    .sort()
    .join();

function checkBelongs(part: Part, first: Part): void {
  const { report } = part;
  const whole = ({ recipe }: Report): string => JSON.stringify({ ...recipe, only: [] });
  if (!report.complete) refuse(part, 'is of a run that was cancelled.');
  if (!('outcomes' in report.details)) refuse(part, 'is not of a decoding that was run with --only.');
  if (report.version !== first.report.version) refuse(part, `is from another version of Sulcus than ${first.name}.`);
  if (whole(report) !== whole(first.report)) refuse(part, `has another recipe than ${first.name}.`);
  if (hashesOf(report.inputs) !== hashesOf(first.report.inputs)) refuse(part, `is of other files than ${first.name}.`);
}

function pinnedBlocks(reports: Report[], figure: number): Block[] {
  const drawn = reports.map((report) =>
    report.blocks.filter(({ id }) => detailsOf(report).pinnedBlocks[figure]?.includes(id)),
  );
  return drawn.find((blocks) => blocks.length > 0) ?? [];
}

/** Joins the reports of parts of one sweep into the report that a single run gives, with the same digest. */
export async function mergeReports(session: Session, parts: Part[]): Promise<Report> {
  const [first] = parts;
  if (!first) throw new SulcusError('missing_file', 'There are no reports to merge.');
  for (const part of parts) checkBelongs(part, first);

  const reports = parts.map(({ report }) => report);
  const { recipe, leader, outcomes, summary } = session.request<Merged>('decode/merge', {
    parts: reports.map(({ recipe, details }) => ({ recipe, details })),
  }).value;
  const lead = reports[leader] ?? first.report;
  const { featured, ownMetrics, ownBlocks } = detailsOf(lead);
  const pinned = detailsOf(lead).pinnedBlocks.map((_, figure) => pinnedBlocks(reports, figure));
  const pinnedIds = pinned.map((blocks) => blocks.map(({ id }) => id));
  // What is still only a part can be merged again.
  const details: Report['details'] = recipe.only?.length
    ? { outcomes, pinnedBlocks: pinnedIds, ownMetrics, ownBlocks, featured }
    : { featured };

  const metrics = {
    ...summary.metrics,
    ...Object.fromEntries(ownMetrics.map((key) => [key, lead.metrics[key] ?? null])),
  };
  const isOwn = ({ id, section }: Block): boolean => section === 'data' || ownBlocks.includes(id);
  const unordered = [...summary.blocks, ...pinned.flat(), ...lead.blocks.filter(isOwn)];
  const blocks = SECTIONS.flatMap((wanted) => unordered.filter(({ section }) => section === wanted));
  const digest = await digestOf(session, { metrics, blocks });
  const seconds = reports.reduce((sum, report) => sum + report.seconds, 0);
  return { ...lead, recipe, metrics, blocks, details, digest, seconds };
}
