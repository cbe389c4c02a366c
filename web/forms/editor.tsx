import type { JSX } from 'preact';
import type { Json } from '../../wasm/api/recipe.ts';
import type { ValueType } from '../../wasm/api/schema.ts';
import { useForm } from './context.ts';
import { ClassChips, EventsInput, holdsClasses } from './events.tsx';
import { childrenOf, familyOf, type Field, labelOf, listOf, specOf, typeOf } from './field.ts';
import { ChannelsInput } from './head-picker.tsx';
import {
  ChoiceInput,
  FlagInput,
  type InputProps,
  IntervalInput,
  ListInput,
  NumberInput,
  ObjectInput,
  Select,
  TextInput,
} from './inputs.tsx';
import { ItemButtons } from './item-buttons.tsx';
import { isWithin, Labelled } from './labelled.tsx';
import { nameOf } from './summary.ts';
import { SweptNote } from './variants.tsx';

/** The settings that matter, and the advanced ones folded away. */
export function Editors({ fields }: { fields: Field[] }): JSX.Element {
  const { problem } = useForm();
  const advanced = fields.filter(({ parameter }) => parameter.advanced);
  const editor = (field: Field): JSX.Element => <Editor key={field.key} field={field} />;
  return (
    <>
      {fields.filter(({ parameter }) => !parameter.advanced).map(editor)}
      {advanced.length > 0 && (
        <details open={advanced.some(({ key }) => problem && isWithin(problem.key, key)) || undefined}>
          <summary>Advanced</summary>
          <div class="settings">{advanced.map(editor)}</div>
        </details>
      )}
    </>
  );
}

function GroupInput({ field, label }: InputProps): JSX.Element | null {
  const fields = childrenOf(field, useForm().schema);
  return fields.length === 0 ? null : (
    <div class="settings nested" role="group" aria-label={label}>
      <Editors fields={fields} />
    </div>
  );
}

function OptionalGroupInput({ field, label }: InputProps): JSX.Element {
  const used = field.value !== null;
  return (
    <>
      <label class="row muted">
        <input
          type="checkbox"
          checked={used}
          onChange={() => {
            field.set(used ? null : {});
          }}
        />
        Use {label.toLowerCase()}
      </label>
      {used && <GroupInput field={field} label={label} />}
    </>
  );
}

function ComponentInput({ field, label }: InputProps): JSX.Element {
  const options = familyOf(field.parameter, useForm().schema);
  const none = field.parameter.initial === null || field.value === undefined ? 'None' : undefined;
  return (
    <>
      <Select
        label={label}
        value={typeOf(field.value)}
        options={options}
        none={none}
        onChange={(type) => {
          field.set(type ? { type } : null);
        }}
      />
      <GroupInput field={field} label={`${label}: settings`} />
    </>
  );
}

function Item({ list, item, index }: { list: Field; item: Field; index: number }): JSX.Element {
  const { schema, problem } = useForm();
  const title = specOf(item, schema)?.title ?? `${index + 1}. ${nameOf(item.value) ?? ''}`.trim();
  const Input = item.parameter.type === 'interval' ? IntervalInput : GroupInput;
  return (
    <li class="item">
      <div class="item-head">
        <span class="setting-label">{title}</span>
        <ItemButtons list={list} index={index} title={title} />
      </div>
      <Input field={item} label={title} />
      {problem?.key === item.key && <p class="setting-problem">{problem.message}</p>}
    </li>
  );
}

function ItemsInput({ field, label }: InputProps): JSX.Element {
  const { schema } = useForm();
  const items = listOf(field.value);
  const add = (item: Json): void => {
    field.set([...items, item]);
  };
  return (
    <>
      <ol class="items">
        {childrenOf(field, schema).map((item, index) => (
          <Item key={`${item.key} ${typeOf(item.value)}`} list={field} item={item} index={index} />
        ))}
      </ol>
      {field.parameter.type === 'components' ? (
        <Select
          label={`Add to ${label}`}
          value=""
          none="Add…"
          options={familyOf(field.parameter, schema)}
          onChange={(type) => {
            add({ type });
          }}
        />
      ) : (
        <button
          type="button"
          aria-label={`Add to ${label}`}
          onClick={() => {
            add(field.parameter.type === 'groups' ? {} : (items.at(-1) ?? [1, 2]));
          }}
        >
          Add
        </button>
      )}
    </>
  );
}

function GroupsInput({ field, label }: InputProps): JSX.Element {
  const { contents, problem } = useForm();
  const items = <ItemsInput field={field} label={label} />;
  return holdsClasses(field.parameter) && contents.events.length > 0 ? (
    <>
      <ClassChips field={field} label={label} />
      <details open={problem?.key.startsWith(`${field.key}.`) || undefined}>
        <summary>Name or combine them</summary>
        <div class="setting">{items}</div>
      </details>
    </>
  ) : (
    items
  );
}

const INPUTS: Record<ValueType, (props: InputProps) => JSX.Element | null> = {
  flag: FlagInput,
  integer: NumberInput,
  number: NumberInput,
  text: TextInput,
  choice: ChoiceInput,
  interval: IntervalInput,
  integers: ListInput,
  numbers: ListInput,
  intervals: ItemsInput,
  texts: ListInput,
  channels: ChannelsInput,
  events: EventsInput,
  group: GroupInput,
  groups: GroupsInput,
  component: ComponentInput,
  components: ItemsInput,
  object: ObjectInput,
};

interface EditorProps {
  field: Field;
  label?: string;
  /** The field itself edits the sweep that sets it. */
  ownSweep?: boolean;
}

/** The form for any setting. With a `label` of its own it stands without the help. */
export function Editor({ field, label, ownSweep }: EditorProps): JSX.Element {
  const { schema, problem } = useForm();
  const { name, type, unit, help, initial } = field.parameter;
  const shown = label ?? labelOf(name);
  const Input = type === 'group' && initial === null ? OptionalGroupInput : INPUTS[type];
  const shownInside = problem && childrenOf(field, schema).some(({ key }) => isWithin(problem.key, key));
  return (
    <Labelled label={shown} unit={unit} help={label ? undefined : help} keys={shownInside ? [] : [field.key]}>
      {!ownSweep && <SweptNote field={field} />}
      <Input field={field} label={shown} />
    </Labelled>
  );
}
