import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { TopomapBlock } from '../../wasm/api/report.ts';
import { formatSeconds } from '../figures/format.ts';
import { Figure } from './figure.tsx';
import { Slider } from './slider.tsx';

export function Topomap({ block, label }: { block: TopomapBlock; label?: string }): JSX.Element {
  const [chosen, setChosen] = useState(Infinity);
  const frame = chosen < block.times.length ? chosen : block.firstFrame;
  const time = formatSeconds(block.times[frame] ?? 0);
  return (
    <Figure block={block} label={label} frame={frame}>
      {block.times.length > 1 && (
        <Slider label="Time" stops={block.times.length} place={frame} text={time} onMove={setChosen} />
      )}
    </Figure>
  );
}
