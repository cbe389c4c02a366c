import type { Json } from '../../wasm/api/recipe.ts';
import type { Schema } from '../../wasm/api/schema.ts';
import { childrenOf, type Field, labelOf, listOf, objectOf } from './field.ts';

const MOST_LISTED = 4;

/** What a group or a component goes by. */
export function nameOf(value: Json | undefined): string | undefined {
  const { name, label, to, type } = objectOf(value);
  return [name, label, to, type].find((text) => typeof text === 'string');
}

function textOf(value: Json | undefined, isInterval: boolean): string {
  if (isInterval) return listOf<number>(value).join(' to ');
  if (!Array.isArray(value)) return typeof value === 'object' ? (nameOf(value) ?? '') : String(value ?? '');
  const texts = listOf(value).map((item) => textOf(item, Array.isArray(item)));
  const more = texts.length > MOST_LISTED ? ` and ${texts.length - MOST_LISTED} more` : '';
  return texts.slice(0, MOST_LISTED).join(', ') + more;
}

/** The main settings of a component in a line, such as "Low: 1 Hz · High: 40 Hz". */
export function summaryOf(field: Field, schema: Schema): string {
  return childrenOf(field, schema)
    .filter(({ parameter }) => !parameter.advanced || parameter.type === 'groups')
    .map(({ parameter, value }) => ({ ...parameter, text: textOf(value, parameter.type === 'interval') }))
    .filter(({ text }) => text)
    .map(({ name, text, unit }) => `${labelOf(name)}: ${text}${unit && `\u00a0${unit}`}`)
    .join(' · ');
}
