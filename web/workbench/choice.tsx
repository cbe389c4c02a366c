import type { JSX } from 'preact';

interface ChoiceProps<Option> {
  label: string;
  /** By their names. */
  options: Record<string, Option>;
  isChosen: (option: Option) => boolean;
  onChoose: (option: Option) => void;
}

/** One of a few, as a labelled row of chips. */
export function Choice<Option>({ label, options, isChosen, onChoose }: ChoiceProps<Option>): JSX.Element {
  return (
    <div class="choice" role="group" aria-label={label}>
      <span class="setting-label">{label}</span>
      <div class="pair">
        {Object.entries(options).map(([name, option]) => (
          <button
            key={name}
            type="button"
            class="chip"
            aria-pressed={isChosen(option)}
            onClick={() => onChoose(option)}
          >
            {name}
          </button>
        ))}
      </div>
    </div>
  );
}
