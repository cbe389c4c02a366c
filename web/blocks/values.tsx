import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { TableBlock } from '../../wasm/api/report.ts';
import { rowsOf } from '../export/csv.ts';
import type { FigureBlock } from '../figures/figure.ts';
import { Rows } from './table.tsx';

function tableOf(block: FigureBlock): TableBlock {
  const [head = [], ...body] = rowsOf(block);
  const used = [...head.keys()].filter((column) => body.some((row) => (row[column] ?? '') !== ''));
  return {
    ...block,
    type: 'table',
    columns: used.map((column) => ({ name: String(head[column]), unit: '', share: false })),
    rows: body.map((row) => used.map((column) => row[column] ?? null)),
  };
}

/** What the pointer finds in a figure, for the keyboard and for screen readers. */
export function Values({ block }: { block: FigureBlock }): JSX.Element {
  return <Rows block={useMemo(() => tableOf(block), [block])} />;
}
