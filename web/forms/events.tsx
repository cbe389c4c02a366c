import type { JSX } from 'preact';
import { Chips } from './chips.tsx';
import { useForm } from './context.ts';
import { listOf } from './field.ts';
import { type InputProps, ListInput } from './inputs.tsx';

/** Offers the events that the recordings hold. Names that they lack stay in the recipe, for other recordings. */
export function EventsInput({ field, label }: InputProps): JSX.Element {
  const { events } = useForm().contents;
  if (events.length === 0) {
    return <ListInput field={field} label={label} />;
  }
  const chosen = listOf<string>(field.value).map(
    (name) => events.find((event) => event.toLowerCase() === name.toLowerCase()) ?? name,
  );
  return <Chips label={label} options={events} chosen={chosen} onChange={field.set} />;
}
