import type { JSX } from 'preact';

interface SliderProps {
  label: string;
  /** How many places it has. */
  stops: number;
  place: number;
  /** What that place stands for. */
  text: string;
  onMove: (place: number) => void;
}

export function Slider({ label, stops, place, text, onMove }: SliderProps): JSX.Element {
  return (
    <label class="slider">
      <span>{label}</span>
      <input
        type="range"
        max={stops - 1}
        value={place}
        aria-valuetext={text}
        onInput={({ currentTarget }) => {
          onMove(currentTarget.valueAsNumber);
        }}
      />
      <span aria-hidden="true">{text}</span>
    </label>
  );
}
