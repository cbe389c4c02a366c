import type { Component, Json, Recipe } from '../../wasm/api/recipe.ts';
import type { Parameter, Schema, Spec, ValueType } from '../../wasm/api/schema.ts';

/** One place in a recipe: what may stand there, what does, and how to change it. */
export interface Field {
  parameter: Parameter;
  /** As the core's messages give it, such as "steps.2.low". */
  key: string;
  /** The default, where the recipe is silent. */
  value: Json | undefined;
  set: (value: Json | undefined) => void;
}

export type JsonObject = Record<string, Json | undefined>;

const ITEM_TYPES: Partial<Record<ValueType, ValueType>> = {
  groups: 'group',
  components: 'component',
  intervals: 'interval',
};

export const listOf = <T extends Json>(value: Json | undefined): T[] => (Array.isArray(value) ? (value as T[]) : []);

/** A component may be written as its type alone. */
export function objectOf(value: Json | undefined): JsonObject {
  if (typeof value === 'string') {
    return { type: value };
  }
  return typeof value === 'object' && value && !Array.isArray(value) ? value : {};
}

export const typeOf = (value: Json | undefined): string => (objectOf(value) as Partial<Component>).type ?? '';

export const familyOf = ({ family = '' }: Parameter, schema: Schema): Spec[] => schema.families[family] ?? [];

export function specOf({ parameter, value }: Field, schema: Schema): Spec | undefined {
  return familyOf(parameter, schema).find(({ name }) => name === typeOf(value));
}

/** "adaptWithin" reads as "Adapt within". */
export function labelOf(name: string): string {
  const words = name.replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return words.length > 1 ? words.charAt(0).toUpperCase() + words.slice(1) : words;
}

export function rootField(recipe: Recipe, schema: Schema, onChange: (recipe: Recipe) => void): Field {
  const own = schema.families.kind?.find(({ name }) => name === recipe.kind)?.parameters ?? [];
  const fields = [...schema.common, ...own];
  return {
    parameter: { name: 'recipe', type: 'group', unit: '', choices: [], fields, advanced: false, help: '' },
    key: '',
    value: recipe,
    set: (value) => {
      onChange(value as Recipe);
    },
  };
}

/** The items of a list, or the settings of a group or a component. */
export function childrenOf(field: Field, schema: Schema): Field[] {
  const { parameter, key, set } = field;
  const itemType = ITEM_TYPES[parameter.type];
  if (itemType) {
    const items = listOf(field.value);
    return items.map((value, index) => ({
      parameter: { ...parameter, type: itemType, initial: undefined, help: '' },
      key: `${key}.${index}`,
      value,
      set: (changed) => {
        set(items.map((item, at) => (at === index ? (changed ?? null) : item)));
      },
    }));
  }
  const object = objectOf(field.value);
  return (specOf(field, schema)?.parameters ?? parameter.fields).map((child) => ({
    parameter: child,
    key: key ? `${key}.${child.name}` : child.name,
    value: object[child.name] === undefined ? child.initial : object[child.name],
    set: (changed) => {
      set({ ...object, [child.name]: changed });
    },
  }));
}

/** In a list, a part of the dotted path is an index or the last item of a name or type, as in the core. */
export function findField(root: Field, path: string, schema: Schema): Field | undefined {
  return path.split('.').reduce<Field | undefined>((parent, part) => {
    const inList = parent && parent.parameter.type in ITEM_TYPES;
    const matches = ({ parameter, value }: Field, index: number): boolean =>
      inList ? [String(index), objectOf(value).name, typeOf(value)].includes(part) : parameter.name === part;
    return parent && childrenOf(parent, schema).findLast(matches);
  }, root);
}
