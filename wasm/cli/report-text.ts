import { formatCell } from '../../web/figures/format.ts';
import type { Block, Cell, Report, TableBlock } from '../api/node.ts';
import { alignedRows } from './terminal.ts';

const MOST_ROWS = 40;

function wrapped(text: string): string {
  return text.replace(/(.{1,100})(?: +|$)/gm, '$1\n').trimEnd();
}

function cellText(cell: Cell, column: TableBlock['columns'][number]): string {
  if (typeof cell !== 'number') return formatCell(cell, column);
  return formatCell(cell, column).replaceAll('−', '-') + (column.share ? ' %' : '');
}

function tableText({ columns, rows }: TableBlock): string {
  if (rows.length > MOST_ROWS) return `  ${String(rows.length)} rows, which --out or --json gives.`;
  const heads = columns.map(({ name, unit }) => (unit ? `${name} (${unit})` : name));
  const cells = rows.map((row) => columns.map((column, at) => cellText(row[at] ?? null, column)));
  return alignedRows(
    [heads, ...cells],
    columns.map((_, at) => typeof rows[0]?.[at] !== 'string'),
  );
}

function blockText(block: Block): string[] {
  if (block.type !== 'note' && block.type !== 'table') return [];
  const body = block.type === 'note' ? wrapped(block.text) : tableText(block);
  return [block.title ? `${block.title}\n${body}` : body];
}

/** The report's sentences and tables, for a terminal. */
export function reportText(report: Report): string {
  const texts = report.blocks.flatMap(blockText);
  const figures = report.blocks.length - texts.length;
  return [
    [report.recipe.title, report.recipe.question].filter(Boolean).join('\n'),
    ...texts,
    figures > 0 ? `With --out DIR you also get the figures (${String(figures)}).` : '',
    `Digest ${report.digest}${report.complete ? '' : ' (of an unfinished run)'}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
