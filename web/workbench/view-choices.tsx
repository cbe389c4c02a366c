import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Component } from '../../wasm/api/recipe.ts';
import { useSchema } from '../engine/schema.ts';
import { renameEvents } from './marks.ts';

export interface Stage {
  /** How many steps are done; all, where it is beyond their number. */
  after: number;
  compare: boolean;
}

interface StageProps {
  steps: Component[];
  stage: Stage;
  onChange: (stage: Stage) => void;
}

export function StageChoice({ steps, stage, onChange }: StageProps): JSX.Element {
  const specs = useSchema()?.families.step ?? [];
  const after = Math.min(stage.after, steps.length);
  const choose = (count: number): void => onChange({ ...stage, after: count === steps.length ? Infinity : count });
  return (
    <div class="setting">
      <label class="setting">
        <span class="setting-label">Show</span>
        <select value={after} onChange={(event) => choose(Number(event.currentTarget.value))}>
          <option value={0}>As recorded</option>
          {steps.map(({ type }, at) => (
            <option key={at} value={at + 1}>
              After {at + 1}. {specs.find(({ name }) => name === type)?.title ?? type}
            </option>
          ))}
        </select>
      </label>
      <label class="row muted">
        <input
          type="checkbox"
          disabled={after === 0}
          checked={stage.compare}
          onChange={() => onChange({ ...stage, compare: !stage.compare })}
        />
        Before that step, in amber
      </label>
    </div>
  );
}

export function EventRenaming({ names }: { names: string[] }): JSX.Element | null {
  const [chosen, setChosen] = useState('');
  const [to, setTo] = useState('');
  const from = names.includes(chosen) ? chosen : names[0];
  if (from === undefined) return null;
  const rename = (event: Event): void => {
    event.preventDefault();
    renameEvents({ from, to: to.trim() });
    setChosen(to.trim());
    setTo('');
  };
  return (
    <details>
      <summary>Rename events</summary>
      <form class="setting" onSubmit={rename}>
        <select aria-label="Events to rename" value={from} onChange={(event) => setChosen(event.currentTarget.value)}>
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <input
          aria-label="Their new name"
          placeholder="New name"
          value={to}
          onInput={(event) => setTo(event.currentTarget.value)}
        />
        <button type="submit" disabled={!to.trim()}>
          Rename in every recording
        </button>
      </form>
    </details>
  );
}
