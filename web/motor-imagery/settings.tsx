import type { JSX } from 'preact';
import type { Json, Recipe } from '../../wasm/api/recipe.ts';
import { useForm } from '../forms/context.ts';
import { Editor } from '../forms/editor.tsx';
import { childrenOf, findField, listOf, objectOf, rootField, typeOf } from '../forms/field.ts';
import { RangeSetting, Setting, useField } from '../forms/recipe-form.tsx';
import { withoutAxis } from '../forms/variants.tsx';
import { featuredValue, featuring } from './featured.ts';

const NAMES = 'steps.channels.names';

/** A class that is given other events altogether takes their name, so that feet are never reported as "right". */
function Classes(): JSX.Element {
  const { schema, contents, problem } = useForm();
  const list = useField('steps.epochs.classes');
  return (
    <>
      {list &&
        childrenOf(list, schema).map((item, index) => {
          const events = findField(item, 'events', schema);
          const { name } = objectOf(item.value);
          const set = (value: Json | undefined): void => {
            const present = listOf<string>(value).filter((event) => contents.events.includes(event));
            const isKept = present.length === 0 || present.some((event) => listOf(events?.value).includes(event));
            item.set(isKept ? { name, events: value } : { name: present.join(' or '), events: present });
          };
          return events && <Editor key={index} field={{ ...events, set }} label={`Events of “${name as string}”`} />;
        })}
      {list && problem?.key === list.key && <p class="setting-problem">{problem.message}</p>}
    </>
  );
}

function Electrodes(): JSX.Element | null {
  const { recipe, schema, contents, onChange } = useForm();
  const field = useField(NAMES);
  if (!field) return null;
  const present = [...contents.sensors.map(({ name }) => name), ...contents.unplaced];
  const isPresent = (name: string): boolean => present.length === 0 || present.includes(name);
  const shown = listOf<string>(featuredValue(recipe, 'channels', NAMES) ?? field.value);
  const set = (value: Json | undefined): void => {
    const canCompare = recipe.variants?.channels && [...shown, ...listOf<string>(field.value)].every(isPresent);
    // Published electrodes that these recordings lack are let go, along with the comparison that needs them.
    const names = listOf<string>(value).filter((name) => isPresent(name) || !shown.includes(name));
    if (canCompare) onChange(featuring(recipe, 'channels', 'picked', { [NAMES]: names }));
    else findField(rootField(withoutAxis(recipe, 'channels'), schema, onChange), NAMES, schema)?.set(names);
  };
  return <Editor field={{ ...field, value: shown, set }} label="Electrodes" ownSweep />;
}

function withModel(recipe: Recipe, model: Json): Recipe {
  const { type, k = 5 } = objectOf(model);
  if (type === 'knn') return featuring(recipe, 'model', `k${k as number}`, { model: { ...objectOf(model), k } });
  return featuring(recipe, 'model', type === 'logistic' ? 'lr' : typeOf(model), { transforms: ['standardise'], model });
}

function Model(): JSX.Element | null {
  const { recipe, onChange } = useForm();
  const field = useField('model');
  if (!field || !recipe.variants?.model) return <Setting path="model" label="Classifier" />;
  const set = (model: Json = null): void => {
    onChange(withModel(recipe, model));
  };
  return (
    <Editor field={{ ...field, value: featuredValue(recipe, 'model', 'model'), set }} label="Classifier" ownSweep />
  );
}

export function PublishedSettings(): JSX.Element {
  return (
    <>
      <Electrodes />
      <RangeSetting from="steps.filter.low" to="steps.filter.high" label="Band" />
      <Setting path="steps.epochs.window" label="Window around the cue" />
      <Model />
      <Classes />
    </>
  );
}

export function SoundSettings(): JSX.Element {
  return (
    <>
      <Setting path={NAMES} label="Electrodes" />
      <Classes />
    </>
  );
}
