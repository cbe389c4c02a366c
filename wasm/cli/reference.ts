import type { Parameter, Schema, Spec } from '../api/node.ts';

function allowed({ type, min, max, choices, family, unit }: Parameter): string {
  const kind = family ? `${type === 'components' ? 'list of ' : ''}${family}` : choices.join(', ') || type;
  const range =
    max === undefined
      ? min !== undefined && `from ${String(min)}`
      : `${min === undefined ? 'up' : String(min)} to ${String(max)}`;
  return [kind, range, unit].filter(Boolean).join(', ');
}

function rows(parameters: Parameter[], prefix = ''): string[] {
  return parameters.flatMap((parameter) => {
    const { name, initial, help, fields } = parameter;
    const shown = initial === undefined ? 'required' : initial === null ? '' : `\`${JSON.stringify(initial)}\``;
    return [
      `| \`${prefix}${name}\` | ${allowed(parameter)} | ${shown} | ${help} |`,
      ...rows(fields, `${prefix}${name}.`),
    ];
  });
}

function table(parameters: Parameter[]): string[] {
  return parameters.length > 0
    ? [['| setting | value | default | meaning |', '|---|---|---|---|', ...rows(parameters)].join('\n')]
    : [];
}

const entry = ({ name, help, parameters }: Spec): string[] => [`### \`${name}\``, help, ...table(parameters)];

/** Every setting as Markdown, or with `name` only those of that family or component. */
export function reference({ common, families }: Schema, name?: string): string {
  const sections = Object.entries(families).flatMap(([family, specs]) => {
    const shown = specs.filter((spec) => name === undefined || name === family || name === spec.name);
    return shown.length > 0 ? [`## Each ${family}`, ...shown.flatMap(entry)] : [];
  });
  const head = [
    '# Settings',
    '`sulcus settings` prints this page from the descriptions in the core.',
    '## Every recipe',
    ...table(common),
  ];
  return [...(name === undefined ? head : []), ...sections].join('\n\n');
}
