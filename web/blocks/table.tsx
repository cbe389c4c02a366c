import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { TableBlock } from '../../wasm/api/report.ts';
import { csvOf } from '../export/csv.ts';
import { formatCell, isNumeric, titleOf } from '../figures/format.ts';
import { Caption } from './caption.tsx';

/** A longer table shows its first rows, and then some more cells at each click. */
const MOST_ROWS = 30;
const FIRST_ROWS = 10;
const CELLS_AT_ONCE = 1200;
const LONGEST_UNBROKEN = 24;
/** A few short columns stay together, so that the eye can follow a row. */
const WIDEST_COLUMN_REM = 10;

export function Rows({ block }: { block: TableBlock }): JSX.Element {
  const [portions, setPortions] = useState(0);
  const shown = FIRST_ROWS + portions * Math.ceil(CELLS_AT_ONCE / block.columns.length);
  const rows = block.rows.length > MOST_ROWS ? block.rows.slice(0, shown) : block.rows;
  const isShort = (column: number): boolean => rows.every((row) => String(row[column]).length <= LONGEST_UNBROKEN);
  const styles = block.columns.map((_, at) => (isNumeric(block, at) ? 'number' : isShort(at) ? 'short' : undefined));
  return (
    <>
      <div class="scroller" role="group" aria-label={block.title} tabindex={0}>
        <table style={styles.includes(undefined) ? undefined : { maxWidth: `${WIDEST_COLUMN_REM * styles.length}rem` }}>
          <thead>
            <tr>
              {block.columns.map((column, at) => (
                <th key={at} scope="col" class={styles[at]}>
                  {titleOf(column.name, column)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {block.columns.map((column, at) => (
                  <td key={at} class={styles[at]}>
                    {formatCell(row[at] ?? null, column)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length < block.rows.length && (
        <p class="muted">
          {rows.length} of {block.rows.length} rows.{' '}
          <button
            type="button"
            class="quiet"
            onClick={() => {
              setPortions(portions + 1);
            }}
          >
            Show more
          </button>
        </p>
      )}
    </>
  );
}

export function Table({ block, label }: { block: TableBlock; label?: string }): JSX.Element {
  return (
    <figure class="block" data-block={block.id} data-type="table">
      <Caption block={block} label={label} formats={{ csv: () => csvOf(block) }} />
      <Rows block={block} />
    </figure>
  );
}
