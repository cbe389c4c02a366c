import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { type IcaSettings, type Processed, removalStep } from '../../wasm/api/explore.ts';
import type { Component, Recipe } from '../../wasm/api/recipe.ts';
import { Engine } from '../engine/client.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { files } from '../files/store.ts';
import { toggled } from '../forms/chips.tsx';
import { RecipeForm, Setting } from '../forms/recipe-form.tsx';
import { ComponentDetail, ComponentTile, type Separated } from './component-figures.tsx';
import { withStep } from './steps.ts';
import { Waiting } from './waiting.tsx';
import { editRecipe, work } from './work.ts';

/** A fit can't be interrupted, so it has an engine of its own, which is ended to cancel it. */
const separator = new Engine(files);

export interface Preview {
  step: Component;
  /** Where the strongest of the chosen components shows most. */
  channel?: string;
}

function useFit(recording: Processed, settings: IcaSettings) {
  const inputs = [JSON.stringify([recording, settings]), files.value];
  const answer = useAnswer(async (): Promise<Separated> => {
    const { channels: recorded } = await separator.call('describeProcessed', recording);
    return { ...(await separator.call('icaComponents', recording, settings)), recorded };
  }, inputs);
  useEffect(() => () => separator.replace(), inputs);
  return answer;
}

function previewOf(path: string, fit: Separated | undefined, names: string[]): Preview | undefined {
  const chosen = fit?.components.filter(({ name }) => names.includes(name)) ?? [];
  const pattern = chosen[0]?.pattern;
  return (
    fit &&
    pattern && { step: removalStep(path, fit, chosen), channel: fit.channels[pattern.indexOf(Math.max(...pattern))] }
  );
}

interface ComponentsProps {
  /** Continuous, after the steps so far. */
  recording: Processed;
  /** Gets the step that would remove the chosen components, for the viewer to try out. */
  onPreview: (preview: Preview | undefined) => void;
  onDone: () => void;
}

export function Components({ recording, onPreview, onDone }: ComponentsProps): JSX.Element {
  const [automatic, setAutomatic] = useState<Component>({ type: 'ica' });
  const [names, setNames] = useState<string[]>([]);
  const [inspected, inspect] = useState<string>();
  const { method, components } = automatic as IcaSettings;
  const { value: fit, problem, pending } = useFit(recording, { method, components });
  const preview = useMemo(() => previewOf(recording.path, fit, names), [fit, names]);
  useEffect(() => {
    const blinks = fit?.components.filter(({ blink }) => blink).map(({ name }) => name) ?? [];
    setNames(blinks);
    inspect(blinks[0]);
  }, [fit]);
  useEffect(() => {
    onPreview(preview);
    return () => onPreview(undefined);
  }, [preview]);
  const add = (step: Component): void => {
    editRecipe({ steps: withStep(work.value.recipe.steps, step) });
    onDone();
  };
  // The fit's settings are those of the step "ica", so that step's form serves for them.
  const form: Recipe = { format: 1, kind: 'explore', steps: [automatic] };
  const beside = problem?.key.startsWith('ica.')
    ? { ...problem, key: problem.key.replace('ica', 'steps.0') }
    : undefined;
  const component = fit?.components.find(({ name }) => name === inspected) ?? fit?.components[0];
  const usable = !pending && !problem;
  return (
    <div class="stack">
      <RecipeForm
        recipe={form}
        problem={pending ? undefined : beside}
        onChange={({ steps }) => setAutomatic(steps?.[0] ?? automatic)}
      >
        <div class="side-by-side">
          <Setting path="steps.ica.method" />
          <Setting path="steps.ica.components" />
        </div>
      </RecipeForm>
      {pending && <Waiting onCancel={onDone}>Separating the sources…</Waiting>}
      {problem && !pending && (
        <p class={beside ? 'visually-hidden' : 'fault'} role="alert">
          {problem.message}
        </p>
      )}
      {fit?.converged === false && (
        <p class="caution">ICA did not converge, so its weaker components are unreliable.</p>
      )}
      {fit && component && (
        <>
          <div class="row">
            <button
              type="button"
              class="primary"
              disabled={!preview || !usable}
              onClick={() => preview && add(preview.step)}
            >
              Remove the ticked components
            </button>
            <button type="button" disabled={!usable} onClick={() => add(automatic)}>
              Remove likely blinks from every recording
            </button>
          </div>
          <ComponentDetail fit={fit} component={component} />
          <ol class="tiles" aria-label="The components found">
            {fit.components.map((one) => (
              <ComponentTile
                key={one.name}
                fit={fit}
                component={one}
                ticked={names.includes(one.name)}
                inspected={one === component}
                onTick={() => setNames(toggled(names, one.name))}
                onInspect={() => inspect(one.name)}
              />
            ))}
          </ol>
        </>
      )}
    </div>
  );
}
