import { csvCell } from '../../wasm/api/csv-cell.ts';
import type { Axis, Block, Cell, NoteBlock } from '../../wasm/api/report.ts';
import { titleOf } from '../figures/format.ts';

type Row = (Cell | undefined)[];

/** Shares stay between 0 and 1 here, as in report.json. */
const heading = ({ label, unit }: Pick<Axis, 'label' | 'unit'>): string => titleOf(label, { unit, share: false });

export function rowsOf(block: Exclude<Block, NoteBlock>): Row[] {
  switch (block.type) {
    case 'table':
      return [block.columns.map(({ name, unit }) => heading({ label: name, unit })), ...block.rows];
    case 'curves':
      return [
        ['Panel', 'Series', heading(block.x), heading(block.y), 'Low', 'High'],
        ...block.series.flatMap(({ panel, name, x, y, low, high }) =>
          x.map((_, at) => [panel, name, x[at], y[at], low[at], high[at]]),
        ),
      ];
    case 'bars':
      return [
        ['Group', 'Series', heading(block.y), 'Low', 'High'],
        ...block.bars.map(({ group, series, value, low, high }) => [group, series, value, low, high]),
      ];
    case 'matrix':
      return [
        ['Panel', heading(block.y), heading(block.x), heading(block.colour)],
        ...block.panels.flatMap(({ name, values }) =>
          block.ys.flatMap((y, row) =>
            block.xs.map((x, column) => [name, y, x, values[row * block.xs.length + column]]),
          ),
        ),
      ];
    case 'scatter':
      return [
        ['Class', 'Set', heading(block.x), heading(block.y)],
        ...block.points.map(({ label, set, x, y }) => [block.classes[label], set, x, y]),
      ];
    case 'topomap':
      return [
        [heading(block.colour), 'Time (s)', ...block.sensors.map(({ name }) => name)],
        ...block.maps.flatMap(({ name, frames }) =>
          frames.map((values, frame) => [name, block.times[frame], ...values]),
        ),
      ];
  }
}

/** A table, or the numbers behind a figure. The byte-order mark tells spreadsheets how to read "µV". */
export function csvOf(block: Exclude<Block, NoteBlock>): string {
  return `\uFEFF${rowsOf(block)
    .map((row) => `${row.map(csvCell).join(',')}\r\n`)
    .join('')}`;
}
