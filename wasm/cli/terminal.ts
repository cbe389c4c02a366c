import { formatDuration } from '../../web/figures/format.ts';
import type { Progress } from '../api/node.ts';

export const EXIT = { done: 0, differs: 1, badInput: 2, interrupted: 130 } as const;

/** Names from users' files must not be able to steer the terminal. */
function plain(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, '\uFFFD');
}

export function print(text: string): void {
  process.stdout.write(`${plain(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

export function warn(text: string): void {
  clearProgress();
  process.stderr.write(`${plain(text)}\n`);
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
}

/** Keeps one line up to date on a terminal, and writes a line now and then to a log. */
export function progressLine(): (progress: Progress) => void {
  const { isTTY, columns } = process.stderr;
  let due = performance.now() + (isTTY ? 300 : 2000);
  return ({ stage, fraction, secondsLeft }) => {
    if (performance.now() < due) return;
    due = performance.now() + (isTTY ? 100 : 10_000);
    const left = secondsLeft === null ? '' : `, about ${formatDuration(Math.max(1, secondsLeft))} left`;
    const line = plain(`${(100 * fraction).toFixed(0)} %${left}: ${stage}`);
    process.stderr.write(isTTY ? `\r\x1b[K${line.slice(0, columns - 1)}` : `${line}\n`);
  };
}

/** Columns, padded to one width. Those that `numeric` marks stand to the right. */
export function alignedRows(rows: string[][], numeric: boolean[] = []): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  const pad = (cell: string, column: number): string =>
    cell[numeric[column] ? 'padStart' : 'padEnd'](widths[column] ?? 0);
  return rows.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd()).join('\n');
}
