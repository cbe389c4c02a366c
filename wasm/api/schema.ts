import type { Json } from './recipe.ts';

export type ValueType =
  | 'flag'
  | 'integer'
  | 'number'
  | 'text'
  | 'choice'
  | 'interval'
  | 'integers'
  | 'numbers'
  | 'intervals'
  | 'texts'
  | 'channels'
  | 'events'
  | 'group'
  | 'groups'
  | 'component'
  | 'components'
  | 'object';

export interface Parameter {
  name: string;
  type: ValueType;
  /** Absent where the setting is required, and null where it is optional. */
  initial?: Json;
  unit: string;
  min?: number;
  max?: number;
  choices: string[];
  fields: Parameter[];
  /** For components: a key of `Schema.families`. */
  family?: string;
  advanced: boolean;
  help: string;
}

export interface Spec {
  name: string;
  title: string;
  help: string;
  citation: string;
  adapts: boolean;
  parameters: Parameter[];
}

/** Everything that a recipe can say, as the core describes it. */
export interface Schema {
  /** What every recipe has. The family `kind` has the rest. */
  common: Parameter[];
  families: Record<string, Spec[]>;
}
