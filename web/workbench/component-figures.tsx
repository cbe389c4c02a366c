import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { IcaComponent, IcaComponents, ProcessedInfo } from '../../wasm/api/explore.ts';
import type { TopomapBlock } from '../../wasm/api/report.ts';
import { Picture } from '../blocks/figure.tsx';
import { axis, lineBlock, scalpBlock } from './small-figures.ts';

const HIGHEST_HERTZ = 45;

/** A fit, with the channels of the recording that it was made for. */
export interface Separated extends IcaComponents {
  recorded: ProcessedInfo['channels'];
}

interface ComponentProps {
  fit: Separated;
  component: IcaComponent;
}

function useMap({ fit, component }: ComponentProps): TopomapBlock | undefined {
  return useMemo(() => {
    const weights = fit.recorded.map(({ name }) => component.pattern[fit.channels.indexOf(name)] ?? NaN);
    const block = scalpBlock('', fit.recorded, weights);
    return block && { ...block, title: `${component.name}: map` };
  }, [fit, component]);
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}\u00a0%`;

const BlinkFlag = (): JSX.Element => <span class="flag">likely blinks</span>;

export function ComponentDetail(props: ComponentProps): JSX.Element {
  const { fit, component } = props;
  const { name, spectrum, trace, blink, varianceShare } = component;
  const map = useMap(props);
  const lines = useMemo(() => {
    const decibels = spectrum.slice(0, HIGHEST_HERTZ / fit.resolution).map((density) => 10 * Math.log10(density));
    const frequencies = decibels.map((_, at) => at * fit.resolution);
    const times = trace.map((_, at) => (at * fit.traceSeconds) / trace.length);
    return [
      lineBlock(`${name}: spectrum`, axis('Frequency', 'Hz'), axis('Density', 'dB'), frequencies, decibels),
      lineBlock(`${name}: trace`, axis('Time', 's'), axis('Amplitude', 'SD'), times, trace),
    ];
  }, [fit, component]);
  return (
    <section class="component" aria-label={name}>
      <p class="row">
        <strong>{name}</strong>
        <span class="muted">{percent(varianceShare)} of the variance</span>
        {blink && <BlinkFlag />}
      </p>
      {map ? <Picture block={map} /> : <p class="muted">The channels have no positions, so there is no map.</p>}
      {lines.map((block, at) => (
        <Picture key={at} block={block} />
      ))}
    </section>
  );
}

interface TileProps extends ComponentProps {
  ticked: boolean;
  inspected: boolean;
  onTick: () => void;
  onInspect: () => void;
}

export function ComponentTile({ ticked, inspected, onTick, onInspect, ...props }: TileProps): JSX.Element {
  const { name, blink, varianceShare } = props.component;
  const map = useMap(props);
  return (
    <li class={ticked ? 'tile ticked' : 'tile'}>
      <button type="button" aria-label={`Inspect ${name}`} aria-pressed={inspected} onClick={onInspect}>
        {map && <Picture block={map} />}
        {blink ? <BlinkFlag /> : percent(varianceShare)}
      </button>
      <label>
        <input type="checkbox" checked={ticked} onChange={onTick} /> {name}
      </label>
    </li>
  );
}
