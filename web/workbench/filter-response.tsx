import type { JSX } from 'preact';
import type { Processed } from '../../wasm/api/explore.ts';
import { Picture } from '../blocks/figure.tsx';
import { engine } from '../engine/client.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { axis, lineBlock } from './small-figures.ts';

const FILTERS = ['filter', 'notch', 'iir'];
const FLOOR_DECIBELS = -80;

/** The gain of the last step, if that is a filter. */
export function FilterResponse({ recording }: { recording: Processed }): JSX.Element | null {
  const { value: block } = useAnswer(async () => {
    const { steps = [] } = recording;
    const step = steps.at(-1);
    if (!step || !FILTERS.includes(step.type)) return undefined;
    const { rate } = await engine.call('describeProcessed', { ...recording, steps: steps.slice(0, -1) });
    const { frequencies, decibels } = await engine.call('filterResponse', step, rate);
    // On an even axis a low edge would vanish against the margin.
    const low = Number(step.low);
    const logarithmic = low > 0 && low < rate / 30;
    const first = logarithmic ? frequencies.findIndex((frequency) => frequency >= low / 12) : 0;
    const gain = decibels.slice(first).map((value) => Math.max(value, FLOOR_DECIBELS));
    const x = axis('Frequency', 'Hz', { logarithmic });
    return lineBlock('The filter’s response', x, axis('Gain', 'dB'), frequencies.slice(first), gain);
  }, [JSON.stringify(recording)]);
  return block ? <Picture block={block} /> : null;
}
