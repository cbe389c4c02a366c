import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ProcessedInfo } from '../../../wasm/api/explore.ts';
import { Picture } from '../../blocks/figure.tsx';
import { formatSeconds } from '../../figures/format.ts';
import { scalpBlock } from '../small-figures.ts';
import { type LoadedTraces, middleAt } from './use-traces.ts';
import { shareOf } from './view.ts';

interface CursorMapProps {
  info: ProcessedInfo;
  traces: LoadedTraces;
  time: number;
  limit: number;
}

/** The voltages under the cursor, each about its channel's level as in the traces. */
export function CursorMap({ info, traces, time, limit }: CursorMapProps): JSX.Element {
  const block = useMemo(() => {
    const column = Math.min(Math.max(Math.floor(shareOf(traces.span, time) * traces.width), 0), traces.width - 1);
    const values = info.channels.map(({ bad }, row) =>
      bad ? NaN : middleAt(traces, row, column) - (traces.centres[row] ?? 0),
    );
    return scalpBlock(`At ${formatSeconds(time)}`, info.channels, values, limit);
  }, [info, traces, time, limit]);
  return (
    <div class="cursor-map">
      {block ? (
        <Picture block={block} />
      ) : (
        <p class="muted">These channels have no positions on the head, so there is no map.</p>
      )}
    </div>
  );
}
