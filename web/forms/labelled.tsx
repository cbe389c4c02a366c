import type { ComponentChildren, JSX } from 'preact';
import { useForm } from './context.ts';

interface LabelledProps {
  label: string;
  unit?: string;
  help?: string;
  /** A problem at one of these keys, or inside it, is shown here. */
  keys?: string[];
  children: ComponentChildren;
}

export const isWithin = (key: string, outer: string): boolean => key === outer || key.startsWith(`${outer}.`);

/** A control with its name above it, and below it what is wrong with it and its help. */
export function Labelled({ label, unit, help, keys = [], children }: LabelledProps): JSX.Element {
  const { problem } = useForm();
  const faulty = problem && keys.some((key) => isWithin(problem.key, key));
  return (
    <div class={faulty ? 'setting faulty' : 'setting'}>
      {label && (
        <span class="setting-label">
          {label} {unit && <span class="unit">({unit})</span>}
        </span>
      )}
      {children}
      {faulty && <p class="setting-problem">{problem.message}</p>}
      {help && <p class="help">{help}</p>}
    </div>
  );
}
