import type { Row } from './measure.ts';

function time(seconds: number | null): string {
  if (seconds === null) return '';
  return seconds < 1 ? `${String(Number((1000 * seconds).toPrecision(3)))} ms` : `${seconds.toPrecision(3)} s`;
}

export const TABLE_HEAD = [
  '| job | input | through | Sulcus | peer | its time | ratio | goal |',
  '|---|---|---|--:|---|--:|--:|---|',
].join('\n');

/** A line of a Markdown table. */
export function tableRow(row: Row): string {
  const goal = row.goal === null ? '' : `${String(row.goal)}×${(row.ratio ?? 0) < row.goal ? ', **short**' : ''}`;
  const ratio = row.ratio === null ? '' : `${row.ratio.toFixed(row.ratio < 10 ? 2 : 0)}×`;
  const input = [row.input, row.remark].filter(Boolean).join('; ');
  return `| ${[`\`${row.job}\``, input, row.interface, time(row.seconds), row.peer ?? '', time(row.peerSeconds), ratio, goal].join(' | ')} |`;
}
