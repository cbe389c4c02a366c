import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import {
  type IcaComponent,
  type IcaComponents,
  type IcaSettings,
  type Processed,
  removalStep,
} from '../../wasm/api/explore.ts';
import type { Component } from '../../wasm/api/recipe.ts';
import { Picture } from '../blocks/figure.tsx';
import { engine } from '../engine/client.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { axis, lineBlock, scalpBlock } from './small-figures.ts';
import { toggled, withCleaning } from './steps.ts';
import { type Described, useDescribed } from './use-described.ts';
import { editRecipe, work } from './work.ts';

const HIGHEST_HERTZ = 45;

interface CardProps {
  fit: IcaComponents;
  component: IcaComponent;
  channels: Described['info']['channels'];
  chosen: boolean;
  onToggle: () => void;
}

function ComponentCard({ fit, component, channels, chosen, onToggle }: CardProps): JSX.Element {
  const { name, pattern, spectrum, trace, blink, varianceShare } = component;
  const blocks = useMemo(() => {
    const decibels = spectrum.slice(0, HIGHEST_HERTZ / fit.resolution).map((density) => 10 * Math.log10(density));
    const frequencies = decibels.map((_, at) => at * fit.resolution);
    const times = trace.map((_, at) => (at * fit.traceSeconds) / trace.length);
    return [
      scalpBlock(
        '',
        channels,
        channels.map((channel) => pattern[fit.channels.indexOf(channel.name)] ?? NaN),
      ),
      lineBlock(`${name}: spectrum`, axis('Frequency', 'Hz'), axis('Density', 'dB'), frequencies, decibels),
      lineBlock(`${name}: trace`, axis('Time', 's'), axis('Amplitude', 'SD'), times, trace),
    ];
  }, [fit, component, channels]);
  return (
    <li class={chosen ? 'component chosen' : 'component'}>
      <label class="row">
        <input type="checkbox" checked={chosen} onChange={onToggle} />
        <strong>{name}</strong>
        <span class="muted">{(100 * varianceShare).toFixed(1)} % of the variance</span>
        {blink && <span class="flag">likely blinks</span>}
      </label>
      {blocks.map((block, at) => (
        <Picture key={at} block={block} />
      ))}
    </li>
  );
}

interface ComponentsProps {
  /** Continuous, after the steps so far. */
  recording: Processed;
  /** Gets the step that would remove the chosen components, for the viewer to try out. */
  onPreview: (step: Component | undefined) => void;
  onDone: () => void;
}

export function Components({ recording, onPreview, onDone }: ComponentsProps): JSX.Element {
  const [method, setMethod] = useState<IcaSettings['method']>('fastica');
  const [names, setNames] = useState<string[]>([]);
  const channels = useDescribed(recording).value?.info.channels;
  const { value: fit, problem } = useAnswer(
    () => engine.call('icaComponents', recording, { method }),
    [JSON.stringify(recording), method],
  );
  const step = useMemo(() => {
    const chosen = fit?.components.filter(({ name }) => names.includes(name)) ?? [];
    return fit && chosen.length > 0 ? removalStep(recording.path, fit, chosen) : undefined;
  }, [fit, names]);
  useEffect(() => setNames(fit?.components.filter(({ blink }) => blink).map(({ name }) => name) ?? []), [fit]);
  useEffect(() => {
    onPreview(step);
    return () => onPreview(undefined);
  }, [step]);
  const remove = (): void => {
    if (step) editRecipe({ steps: withCleaning(work.value.recipe.steps, step) });
    onDone();
  };
  return (
    <div class="stack">
      <div class="row">
        <select
          aria-label="ICA method"
          value={method}
          onChange={(event) => setMethod(event.currentTarget.value as typeof method)}
        >
          <option value="fastica">FastICA</option>
          <option value="picard">Picard</option>
        </select>
        <button type="button" class="primary" disabled={!step || problem !== undefined} onClick={remove}>
          Remove the ticked components
        </button>
        <span class="muted">The traces above show the result, with the signal as it is now in amber.</span>
      </div>
      {problem && (
        <p class="fault" role="alert">
          {problem.message}
        </p>
      )}
      {!fit && !problem && (
        <p class="muted" role="status">
          Separating the sources…
        </p>
      )}
      {fit?.converged === false && (
        <p class="caution">ICA did not converge, so its weaker components are unreliable.</p>
      )}
      <ol class="components">
        {channels &&
          fit?.components.map((component) => (
            <ComponentCard
              key={component.name}
              {...{ fit, component, channels }}
              chosen={names.includes(component.name)}
              onToggle={() => setNames(toggled(names, component.name))}
            />
          ))}
      </ol>
    </div>
  );
}
