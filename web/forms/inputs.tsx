import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Json } from '../../wasm/api/recipe.ts';
import { type Field, listOf } from './field.ts';

export interface InputProps {
  field: Field;
  /** What a screen reader calls the control. */
  label: string;
}

interface TypedProps {
  text: string;
  label: string;
  onCommit: (text: string) => void;
  placeholder?: string;
  limits?: { min?: number; max?: number; step: number | 'any' };
}

/** Keeps what is being typed while the page around it redraws, and hands it over on Enter or on leaving. */
export function Typed({ text, label, onCommit, placeholder, limits }: TypedProps): JSX.Element {
  const [draft, setDraft] = useState(text);
  useEffect(() => {
    setDraft(text);
  }, [text]);
  const shared = {
    'aria-label': label,
    placeholder,
    value: draft,
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
      setDraft(currentTarget.value);
    },
    onChange: ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
      onCommit(currentTarget.value.trim());
    },
  };
  return limits ? (
    <input type="number" {...limits} {...shared} />
  ) : (
    <input type="text" spellcheck={false} {...shared} />
  );
}

const textOf = (value: Json | undefined): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : '';

const isOptional = ({ parameter }: Field): boolean => parameter.initial === null;

export function NumberInput({ field, label }: InputProps): JSX.Element {
  const { min, max, type } = field.parameter;
  const commit = (text: string): void => {
    field.set(text === '' ? undefined : Number(text));
  };
  const limits = { min, max, step: type === 'integer' ? 1 : ('any' as const) };
  return (
    <Typed
      text={textOf(field.value)}
      label={label}
      limits={limits}
      placeholder={isOptional(field) ? 'none' : ''}
      onCommit={commit}
    />
  );
}

export function TextInput({ field, label }: InputProps): JSX.Element {
  return (
    <Typed
      text={textOf(field.value)}
      label={label}
      onCommit={(text) => {
        field.set(text || undefined);
      }}
    />
  );
}

export function IntervalInput({ field, label }: InputProps): JSX.Element {
  // One end alone is no interval yet, so it waits here for the other.
  const [begun, setBegun] = useState<(Json | undefined)[]>();
  const ends = begun ?? listOf(field.value);
  const end = (index: number): Field => ({
    ...field,
    value: ends[index],
    set: (value) => {
      const changed = index === 0 ? [value, ends[1]] : [ends[0], value];
      const given = changed.filter((one) => one !== undefined);
      setBegun(given.length === 1 ? changed : undefined);
      if (given.length !== 1) {
        field.set(given.length === 2 ? given : undefined);
      }
    },
  });
  return <Range from={end(0)} to={end(1)} label={label} />;
}

export function Range({ from, to, label }: { from: Field; to: Field; label: string }): JSX.Element {
  return (
    <div class="range">
      <NumberInput field={from} label={`${label}, from`} />
      <span aria-hidden="true">to</span>
      <NumberInput field={to} label={`${label}, to`} />
    </div>
  );
}

/** Items with commas between them. What is no number stays text, so that the core can say what is wrong with it. */
export function ListInput({ field, label }: InputProps): JSX.Element {
  const numeric = ['integers', 'numbers'].includes(field.parameter.type);
  const commit = (text: string): void => {
    const items = text.split(numeric ? /[,;\s]+/ : /\s*[,;]\s*/).filter(Boolean);
    const values = items.map((item) => (numeric && Number.isFinite(Number(item)) ? Number(item) : item));
    field.set(values.length === 0 && isOptional(field) ? null : values);
  };
  return <Typed text={listOf(field.value).map(textOf).join(', ')} label={label} onCommit={commit} />;
}

export function FlagInput({ field, label }: InputProps): JSX.Element {
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={field.value === true}
      onChange={({ currentTarget }) => {
        field.set(currentTarget.checked);
      }}
    />
  );
}

interface SelectProps {
  label: string;
  value: string;
  options: { name: string; title: string }[];
  /** The text for no choice, where that is allowed. */
  none?: string;
  onChange: (name: string) => void;
}

export function Select({ label, value, options, none, onChange }: SelectProps): JSX.Element {
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ currentTarget }) => {
        onChange(currentTarget.value);
      }}
    >
      {none !== undefined && <option value="">{none}</option>}
      {options.map(({ name, title }) => (
        <option key={name} value={name}>
          {title || name}
        </option>
      ))}
    </select>
  );
}

export function ChoiceInput({ field, label }: InputProps): JSX.Element {
  const options = field.parameter.choices.map((name) => ({ name, title: name }));
  const none = isOptional(field) || field.value === undefined ? 'none' : undefined;
  return (
    <Select
      label={label}
      value={textOf(field.value)}
      options={options}
      none={none}
      onChange={(name) => {
        field.set(name || undefined);
      }}
    />
  );
}

/** What doesn't parse is passed on as text, so that the core refuses it beside this setting and nothing typed is lost. */
export function ObjectInput({ field, label }: InputProps): JSX.Element {
  const commit = (text: string): void => {
    try {
      field.set(text ? (JSON.parse(text) as Json) : undefined);
    } catch {
      field.set(text);
    }
  };
  const text = typeof field.value === 'object' && field.value ? JSON.stringify(field.value) : textOf(field.value);
  return <Typed text={text} label={label} onCommit={commit} />;
}
