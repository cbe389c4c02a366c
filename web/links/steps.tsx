import type { JSX } from 'preact';
import type { Json, Recipe } from '../../wasm/api/recipe.ts';
import { useSchema } from '../engine/schema.ts';
import { childrenOf, type Field, labelOf, rootField, specOf } from '../forms/field.ts';

function wordsOf(value: Json | undefined): string {
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value)
    ? value.map(wordsOf).join(', ')
    : wordsOf(value.name ?? value.type ?? Object.values(value).map(wordsOf));
}

function settingsOf(fields: Field[]): string {
  const stated = fields.filter(({ value, parameter }) => value !== parameter.initial && value !== null);
  const phrase = ({ parameter: { name, type, unit }, value }: Field): string =>
    `${labelOf(name).toLowerCase()} ${wordsOf(value).replace(', ', type === 'interval' ? ' to ' : ', ')} ${unit}`.trim();
  return stated.map(phrase).join('; ');
}

/** What a recipe does, in order and in words. */
export function Steps({ recipe }: { recipe: Recipe }): JSX.Element | null {
  const schema = useSchema();
  if (!schema) return null;
  const parts = childrenOf(
    rootField(recipe, schema, () => undefined),
    schema,
  ).flatMap((field) => {
    const { type } = field.parameter;
    return type === 'components' ? childrenOf(field, schema) : type === 'component' ? [field] : [];
  });
  return (
    <ol class="steps">
      {parts
        .filter(({ key }) => !/figures|controls/i.test(key))
        .map((part) => {
          const spec = specOf(part, schema);
          return (
            spec && (
              <li key={part.key}>
                {spec.title} <span class="muted">{settingsOf(childrenOf(part, schema))}</span>
              </li>
            )
          );
        })}
      {Object.entries(recipe.variants ?? {}).map(([axis, options]) => (
        <li key={axis}>
          Variants of {axis} <span class="muted">{Object.keys(options).join(', ')}</span>
        </li>
      ))}
    </ol>
  );
}
