import type { JSX } from 'preact';
import type { Json } from '../../wasm/api/recipe.ts';
import type { Parameter } from '../../wasm/api/schema.ts';
import { distinct } from '../figures/values.ts';
import { Chips } from './chips.tsx';
import { useForm } from './context.ts';
import { findField, listOf, objectOf } from './field.ts';
import { type InputProps, ListInput } from './inputs.tsx';

const spelledAsIn = (events: string[]) => (name: string) =>
  events.find((event) => event.toLowerCase() === name.toLowerCase()) ?? name;

/** A class without events of its own stands for the event of its name. */
function eventsOf(kind: Json | undefined): string[] {
  const { name, events } = objectOf(kind);
  return listOf(events).length === 0 && typeof name === 'string' ? [name] : listOf<string>(events);
}

/** Offers the events that the recordings hold. Names that they lack stay in the recipe, for other recordings. */
export function EventsInput({ field, label }: InputProps): JSX.Element {
  const { contents, root, schema } = useForm();
  const { events } = contents;
  if (events.length === 0) {
    return <ListInput field={field} label={label} />;
  }
  const owner = findField(root, field.key.replace(/\.[^.]*$/, ''), schema);
  const implied = owner?.parameter.type === 'group' ? eventsOf(owner.value).map(spelledAsIn(events)) : [];
  const own = listOf<string>(field.value).map(spelledAsIn(events));
  const chosen = own.length > 0 ? own : implied.filter((name) => events.includes(name));
  return <Chips label={label} options={events} chosen={chosen} onChange={field.set} />;
}

export const holdsClasses = ({ fields }: Parameter): boolean => fields.some(({ type }) => type === 'events');

/** The usual case of a list of classes: one for each kind of event that is picked. */
export function ClassChips({ field, label }: InputProps): JSX.Element {
  const { events } = useForm().contents;
  const classes = listOf(field.value);
  const spelled = (kind: Json): string[] => eventsOf(kind).map(spelledAsIn(events));
  const chosen = classes.flatMap(spelled);
  // A class that none of these recordings can fill is shown too, so that it can be dropped.
  const absent = classes.map(spelled).filter((names) => !names.some((name) => events.includes(name)));
  const keep = (wanted: string[]): void => {
    const kept = classes.flatMap((kind) => {
      const left = spelled(kind).filter((name) => wanted.includes(name));
      if (left.length === spelled(kind).length) return [kind];
      return left.length > 0 ? [{ ...objectOf(kind), events: left }] : [];
    });
    field.set([...kept, ...wanted.filter((name) => !chosen.includes(name)).map((name) => ({ name }))]);
  };
  return <Chips label={label} options={distinct([...events, ...absent.flat()])} chosen={chosen} onChange={keep} />;
}
