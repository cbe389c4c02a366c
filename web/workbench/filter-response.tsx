import type { JSX } from 'preact';
import { Picture } from '../blocks/figure.tsx';
import { engine } from '../engine/client.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { axis, lineBlock } from './small-figures.ts';
import type { Described } from './use-described.ts';

const FILTERS = ['filter', 'notch', 'iir'];
const FLOOR_DECIBELS = -80;

/** The gain of the last filter among the steps on view. */
export function FilterResponse({ shown: { recording } }: { shown: Described }): JSX.Element | null {
  const { value: block } = useAnswer(async () => {
    const { steps = [] } = recording;
    const at = steps.findLastIndex(({ type }) => FILTERS.includes(type));
    const step = steps[at];
    if (!step) return undefined;
    const { rate } = await engine.call('describeProcessed', { ...recording, steps: steps.slice(0, at) });
    const { frequencies, decibels } = await engine.call('filterResponse', step, rate);
    const gain = decibels.map((value) => Math.max(value, FLOOR_DECIBELS));
    return lineBlock(`The filter of step ${at + 1}`, axis('Frequency', 'Hz'), axis('Gain', 'dB'), frequencies, gain);
  }, [recording]);
  return block ? (
    <section aria-label="Filter response">
      <h2 class="eyebrow">{block.title}</h2>
      <Picture block={block} />
    </section>
  ) : null;
}
