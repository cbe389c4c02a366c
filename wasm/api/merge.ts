import { digestOf } from './digest.ts';
import { SulcusError } from './errors.ts';
import type { Recipe } from './recipe.ts';
import type { Block, Input, Report, Results, Section } from './report.ts';
import type { Session } from './session.ts';

const SECTIONS: Section[] = ['data', 'headline', 'results', 'signal', 'controls', 'method'];

export interface Part {
  /** For messages: its file's path. */
  name: string;
  report: Report;
}

/** What a part's report holds beyond its outcomes: which of its results don't depend on the other variants. */
interface PartDetails {
  ownMetrics?: string[];
  ownBlocks?: string[];
}

interface Merged {
  recipe: Recipe;
  /** The part that holds the featured variant. */
  leader: number;
  summary: Pick<Results, 'metrics' | 'blocks' | 'details'>;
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
  if (!(report.details as PartDetails).ownBlocks) refuse(part, 'is not of a decoding that was run with --only.');
  if (report.version !== first.report.version) refuse(part, `is from another version of Sulcus than ${first.name}.`);
  if (whole(report) !== whole(first.report)) refuse(part, `has another recipe than ${first.name}.`);
  if (hashesOf(report.inputs) !== hashesOf(first.report.inputs)) refuse(part, `is of other files than ${first.name}.`);
}

/** Joins the reports of parts of one sweep into the report that a single run gives, with the same digest. */
export async function mergeReports(session: Session, parts: Part[]): Promise<Report> {
  const [first] = parts;
  if (!first) throw new SulcusError('missing_file', 'There are no reports to merge.');
  for (const part of parts) checkBelongs(part, first);

  const reports = parts.map(({ report }) => report);
  const { recipe, leader, summary } = session.request<Merged>('decode/merge', {
    parts: reports.map(({ recipe, details }) => ({ recipe, details })),
  }).value;
  const lead = reports[leader] ?? first.report;
  const { ownMetrics = [], ownBlocks = [] } = lead.details as PartDetails;

  const metrics = {
    ...summary.metrics,
    ...Object.fromEntries(ownMetrics.map((key) => [key, lead.metrics[key] ?? null])),
  };
  const isOwn = ({ id, section }: Block): boolean => section === 'data' || ownBlocks.includes(id);
  const unordered = [...summary.blocks, ...lead.blocks.filter(isOwn)];
  const blocks = SECTIONS.flatMap((wanted) => unordered.filter(({ section }) => section === wanted));
  const digest = await digestOf(session, { metrics, blocks });
  const seconds = reports.reduce((sum, report) => sum + report.seconds, 0);
  return { ...lead, recipe, metrics, blocks, details: summary.details, digest, seconds };
}
