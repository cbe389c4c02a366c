import type { Json } from '../recipe.ts';

/** A value as Python writes it. JSON's escapes are Python's too, so a user's text can't leave its quotes. */
function literal(value: Json | undefined): string {
  if (value === null || value === undefined) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object') return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, item]) => `${literal(key)}: ${literal(item)}`);
  return `{${entries.join(', ')}}`;
}

/** A template tag for Python code, in which every value becomes a literal. */
export function py(code: TemplateStringsArray, ...values: (Json | undefined)[]): string {
  return String.raw(code, ...values.map(literal));
}

export function tuple(list: Json | undefined): string {
  return `(${literal(list).slice(1, -1)})`;
}

export function docstring(lines: string[]): string {
  return `"""${lines.map((line) => `${literal(line).slice(1, -1)}\n`).join('')}"""`;
}

export function indented(lines: string[]): string {
  return lines.join('\n').replace(/^(?=.)/gm, '    ');
}

/** Numbers the functions of a script, and gives equal ones one name. */
export class Functions {
  readonly #written = new Map<string, { stem: string; name: string }>();

  /** `signature` is all between the name and the colon. */
  define(stem: string, signature: string, body: string[]): string {
    const rest = `${signature}:\n${indented(body)}`;
    const number = [...this.#written.values()].filter((other) => other.stem === stem).length + 1;
    const entry = this.#written.get(rest) ?? { stem, name: `${stem}_${String(number)}` };
    this.#written.set(rest, entry);
    return entry.name;
  }

  get definitions(): string[] {
    return [...this.#written].map(([rest, { name }]) => `def ${name}${rest}`);
  }
}
