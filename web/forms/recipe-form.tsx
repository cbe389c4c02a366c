import type { ComponentChildren, JSX } from 'preact';
import type { Problem } from '../../wasm/api/errors.ts';
import type { Recipe } from '../../wasm/api/recipe.ts';
import { useSchema } from '../engine/schema.ts';
import { type Contents, useContents } from '../files/contents.ts';
import { FormContext, useForm } from './context.ts';
import { Editor, Editors } from './editor.tsx';
import { childrenOf, type Field, findField, rootField } from './field.ts';
import './forms.css';
import { Range } from './inputs.tsx';
import { Labelled } from './labelled.tsx';

/** These say what a recipe is, or have controls of their own. */
const NOT_SETTINGS = ['format', 'kind', 'name', 'title', 'question', 'about', 'variants', 'overrides', 'only'];

interface RecipeFormProps {
  recipe: Recipe;
  onChange: (recipe: Recipe) => void;
  problem?: Problem;
  /** The events to offer, where steps have changed those of the files. */
  events?: string[];
  children: ComponentChildren;
}

export function RecipeForm({ events, ...props }: RecipeFormProps): JSX.Element {
  const found = useContents(props.recipe.data);
  return <FormWithContents {...props} contents={events ? { ...found, events } : found} />;
}

/** For a caller that knows the channels and events, so that no recording has to be opened for them. */
export function FormWithContents(props: Omit<RecipeFormProps, 'events'> & { contents: Contents }): JSX.Element | null {
  const { recipe, onChange, problem, contents, children } = props;
  const schema = useSchema();
  return schema ? (
    <FormContext.Provider
      value={{ schema, recipe, onChange, problem, contents, root: rootField(recipe, schema, onChange) }}
    >
      <div class="settings">{children}</div>
    </FormContext.Provider>
  ) : null;
}

export function useField(path: string): Field | undefined {
  const { root, schema } = useForm();
  return findField(root, path, schema);
}

/** The form for whatever stands at a dotted path, such as "steps.filter.low", "steps" or "model". */
export function Setting({ path, label }: { path: string; label?: string }): JSX.Element | null {
  const field = useField(path);
  return field ? <Editor field={field} label={label} /> : null;
}

/** Two settings that are the ends of one range. */
export function RangeSetting(props: { from: string; to: string; label: string }): JSX.Element | null {
  const [from, to] = [useField(props.from), useField(props.to)];
  return from && to ? (
    <Labelled label={props.label} unit={from.parameter.unit} keys={[from.key, to.key]}>
      <Range from={from} to={to} label={props.label} />
    </Labelled>
  ) : null;
}

export function AllSettings(): JSX.Element {
  const { root, schema } = useForm();
  return <Editors fields={childrenOf(root, schema).filter(({ key }) => !NOT_SETTINGS.includes(key))} />;
}
