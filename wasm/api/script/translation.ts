import type { Component, Recipe } from '../recipe.ts';
import { type Counterparts, steps } from './counterparts.ts';
import { Functions, py } from './python-text.ts';

/** The functions of a script so far, and all that its reader has to be told. */
export class Translation {
  readonly functions = new Functions();
  readonly notes = new Set<string>();

  /** A component's code. Without a counterpart, the code stops there and says so. */
  of(role: string, counterparts: Counterparts, component: Component): string {
    const what = `${role} '${component.type}'`;
    return counterparts[component.type]?.(component, (how) => this.notes.add(`The ${what} ${how}.`)) ?? this.lack(what);
  }

  lack(what: string): string {
    this.notes.add(`The ${what} has no counterpart here. Whatever needs it does not run.`);
    return py`no_counterpart(${`the ${what}`})`;
  }

  leaveOut(role: string, components: Component[]): void {
    const types = new Set(components.map(({ type }) => type));
    if (types.size > 0) this.notes.add(`These ${role} are left out: ${[...types].join(', ')}.`);
  }

  /** The name of a function that applies the recipe's steps. */
  steps(recipe: Recipe): string {
    const lines = (recipe.steps ?? []).map((step) => `data = ${this.of('step', steps, step)}`);
    const signature = '(data: mne.io.BaseRaw, recording: Recording) -> mne.io.BaseRaw | mne.Epochs';
    return this.functions.define('steps', signature, [...lines, 'return data']);
  }
}

export const componentsOf = (recipe: Recipe, key: string): Component[] => (recipe[key] ?? []) as Component[];
