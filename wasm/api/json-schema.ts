import type { Json } from './recipe.ts';
import type { Parameter, Schema, Spec } from './schema.ts';

type Rule = Record<string, Json | undefined>;

function objectRule(parameters: Parameter[], fixed: Record<string, Rule> = {}): Rule {
  return {
    type: 'object',
    properties: {
      ...Object.fromEntries(parameters.map((parameter) => [parameter.name, settingRule(parameter)])),
      ...fixed,
    },
    required: parameters.filter(({ initial }) => initial === undefined).map(({ name }) => name),
    additionalProperties: false,
  };
}

function valueRule({ type, min, max, choices, fields, family }: Parameter): Rule {
  const list = (items: Rule): Rule => ({ anyOf: [{ type: 'array', items }, items] });
  const number = { type: 'number', minimum: min, maximum: max };
  const integer = { ...number, type: 'integer' };
  const text = choices.length > 0 ? { enum: choices } : { type: ['string', 'integer'] };
  const interval = { type: 'array', items: number, minItems: 2, maxItems: 2 };
  const group = objectRule(fields);
  const component = { $ref: `#/$defs/${encodeURIComponent(family ?? '')}` };
  return {
    ...{ flag: { type: 'boolean' }, integer, number, text, choice: text, interval, group, component, object: {} },
    ...{ integers: list(integer), numbers: list(number), intervals: list(interval), groups: list(group) },
    ...{ texts: list(text), channels: list(text), events: list(text), components: list(component) },
  }[type];
}

function settingRule(parameter: Parameter): Rule {
  const { help, unit, initial } = parameter;
  const rule = initial === undefined ? valueRule(parameter) : { anyOf: [valueRule(parameter), { type: 'null' }] };
  return { description: unit ? `${help} (${unit})` : help, default: initial, ...rule };
}

function familyRule(specs: Spec[]): Rule {
  const members = specs.map(({ name, help, parameters }) => ({
    description: help,
    ...objectRule(parameters, { type: { const: name } }),
  }));
  return { anyOf: [{ enum: specs.map(({ name }) => name) }, ...members] };
}

/** For editors that complete and check a recipe as it is typed. */
export function jsonSchema({ common, families: { kind: kinds = [], ...families } }: Schema): Json {
  const kindRule = ({ name, parameters }: Spec): Rule => ({
    ...objectRule([...common, ...parameters], {
      kind: { const: name },
      extends: { type: 'string' },
      $schema: { type: 'string' },
    }),
    // What a recipe leaves out may come from the one that it extends.
    required: ['format'],
  });
  return {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title: 'A Sulcus recipe',
    anyOf: kinds.map(kindRule),
    $defs: Object.fromEntries(Object.entries(families).map(([name, specs]) => [name, familyRule(specs)])),
  };
}
