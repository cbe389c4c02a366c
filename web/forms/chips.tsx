import type { JSX } from 'preact';

interface ChipsProps {
  label: string;
  options: string[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function toggled(list: string[], item: string): string[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}

/** Any number of a few options. */
export function Chips({ label, options, chosen, onChange }: ChipsProps): JSX.Element {
  return (
    <div class="chips" role="group" aria-label={label}>
      {options.map((option) => (
        <button
          key={option}
          type="button"
          class="chip"
          aria-pressed={chosen.includes(option)}
          onClick={() => {
            onChange(toggled(chosen, option));
          }}
        >
          {option}
        </button>
      ))}
    </div>
  );
}
