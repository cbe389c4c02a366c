import type { Axis, Cell, TableBlock } from '../../wasm/api/report.ts';

type Quantity = Pick<Axis, 'unit' | 'share'>;

/** Made on first use: loading the locale takes longer than many a command's work. */
function formatter(options: Intl.NumberFormatOptions): (value: number) => string {
  let made: Intl.NumberFormat | undefined;
  return (value) => (made ??= new Intl.NumberFormat('en', options)).format(value);
}

const significant = formatter({ maximumSignificantDigits: 4 });
const whole = formatter({ maximumFractionDigits: 0 });

const withTrueMinus = (text: string): string => text.replaceAll('-', '−');

export function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e9)) {
    return withTrueMinus(value.toExponential(1));
  }
  return withTrueMinus((size >= 1000 ? whole : significant)(value + 0));
}

const unitOf = ({ unit, share }: Quantity): string => (share ? '%' : unit);

/** As an axis shows it, without the unit. */
export function formatTick(value: number, { share }: Quantity): string {
  return formatNumber(share ? value * 100 : value);
}

export function formatValue(value: Cell | undefined, quantity: Quantity): string {
  return typeof value === 'number' ? `${formatTick(value, quantity)} ${unitOf(quantity)}`.trim() : (value ?? '–');
}

export function titleOf(label: string, quantity: Quantity): string {
  const unit = unitOf(quantity);
  return label && unit ? `${label} (${unit})` : label || unit;
}

export function formatCell(cell: Cell, column: TableBlock['columns'][number]): string {
  if (typeof cell !== 'number') {
    return cell ?? '–';
  }
  const decimals = column.decimals ?? (column.share ? 1 : undefined);
  const shown = column.share ? cell * 100 : cell;
  if (decimals === undefined) return formatNumber(shown);
  const text = shown.toFixed(decimals);
  return shown > 0 && Number(text) === 0 ? `< ${(10 ** -decimals).toFixed(decimals)}` : withTrueMinus(text);
}

export function formatCount(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatDuration(seconds: number): string {
  if (seconds < 90) {
    return `${seconds < 1 ? seconds.toFixed(2) : Math.round(seconds)} s`;
  }
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  const hours = seconds / 3600;
  return hours < 48 ? `${hours.toFixed(hours < 10 ? 1 : 0)} h` : `${whole(hours / 24)} days`;
}

export function formatBytes(bytes: number): string {
  const [size, unit] = bytes >= 1e9 ? [1e9, 'GB'] : bytes >= 1e6 ? [1e6, 'MB'] : [1e3, 'kB'];
  return `${(bytes / size).toFixed(bytes < 100 * size ? 1 : 0)} ${unit}`;
}

export const isNumeric = ({ rows }: TableBlock, column: number): boolean =>
  rows.some((row) => typeof row[column] === 'number');

export const formatSeconds = (seconds: number): string => `${formatNumber(Number(seconds.toFixed(3)))} s`;
