import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Processed } from '../../wasm/api/explore.ts';
import type { Component } from '../../wasm/api/recipe.ts';
import type { Spec } from '../../wasm/api/schema.ts';
import { useForm } from '../forms/context.ts';
import { Editors } from '../forms/editor.tsx';
import { childrenOf, familyOf, type Field, specOf, typeOf } from '../forms/field.ts';
import { Select } from '../forms/inputs.tsx';
import { ItemButtons } from '../forms/item-buttons.tsx';
import { isWithin } from '../forms/labelled.tsx';
import { useField } from '../forms/recipe-form.tsx';
import { summaryOf } from '../forms/summary.ts';
import { FilterResponse } from './filter-response.tsx';
import { withStep } from './steps.ts';
import { editRecipe, work } from './work.ts';

/** These are made by clicks elsewhere, so their settings are seldom wanted. */
const MADE_BY_HAND = ['marks', 'remove-components'];

/** One card is open at a time: the one last chosen or added. */
function useOpenCard(types: string[]): [number, (index: number) => void] {
  const [, redraw] = useState({});
  const state = useRef({ types, open: -1 }).current;
  if (state.types.join() !== types.join()) {
    const added = types.length > state.types.length ? types.findIndex((type, at) => type !== state.types[at]) : -1;
    Object.assign(state, { types, open: MADE_BY_HAND.includes(types[added] ?? '') ? -1 : added });
  }
  return [state.open, (open) => redraw({ ...Object.assign(state, { open }) })];
}

/** Lists that must be filled start empty, so that the step itself says what to choose. */
function blankStep(type: string, specs: Spec[]): Component {
  const required = specs.find(({ name }) => name === type)?.parameters.filter(({ initial }) => initial === undefined);
  const lists = required?.filter((parameter) => ['channels', 'groups'].includes(parameter.type)) ?? [];
  return { type, ...Object.fromEntries(lists.map(({ name }) => [name, []])) };
}

interface CardProps {
  list: Field;
  step: Field;
  index: number;
  source: Processed;
  chosen: boolean;
  onToggle: () => void;
}

function StepCard({ list, step, index, source, chosen, onToggle }: CardProps): JSX.Element {
  const { schema, problem } = useForm();
  const { title = typeOf(step.value), help } = specOf(step, schema) ?? {};
  const fields = childrenOf(step, schema);
  const faulty = problem !== undefined && isWithin(problem.key, step.key);
  const open = chosen || faulty;
  return (
    <li class={faulty ? 'item step faulty' : 'item step'}>
      <div class="item-head">
        <button type="button" class="step-title" aria-expanded={open} onClick={onToggle}>
          {index + 1}. {title}
        </button>
        <ItemButtons list={list} index={index} title={title} />
      </div>
      {open ? (
        <div class="settings nested" role="group" aria-label={title}>
          <p class="help">{help}</p>
          {faulty && !fields.some(({ key }) => isWithin(problem.key, key)) && (
            <p class="setting-problem">{problem.message}</p>
          )}
          <Editors fields={fields} />
          <FilterResponse recording={{ ...source, steps: work.value.recipe.steps.slice(0, index + 1) }} />
        </div>
      ) : (
        <p class="help">{summaryOf(step, schema)}</p>
      )}
    </li>
  );
}

/** The steps in order, each folded to a line until it is opened. It stands inside a RecipeForm. */
export function StepCards({ source }: { source: Processed }): JSX.Element | null {
  const { schema } = useForm();
  const list = useField('steps');
  const { steps } = work.value.recipe;
  const [open, setOpen] = useOpenCard(steps.map(({ type }) => type));
  if (!list) return null;
  const specs = familyOf(list.parameter, schema);
  return (
    <div class="setting">
      {steps.length === 0 && <p class="help">None yet, so the traces are as recorded.</p>}
      <ol class="items">
        {childrenOf(list, schema).map((step, index) => (
          <StepCard
            key={`${index} ${typeOf(step.value)}`}
            {...{ list, step, index, source }}
            chosen={index === open}
            onToggle={() => setOpen(index === open ? -1 : index)}
          />
        ))}
      </ol>
      <Select
        label="Add any step"
        value=""
        none="Add any step…"
        options={specs
          .filter(({ name }) => name !== 'remove-components')
          .toSorted((a, b) => a.title.localeCompare(b.title))}
        onChange={(type) => editRecipe({ steps: withStep(steps, blankStep(type, specs)) })}
      />
    </div>
  );
}
