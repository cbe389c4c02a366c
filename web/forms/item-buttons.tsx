import type { JSX } from 'preact';
import { type Field, listOf } from './field.ts';

/** Moves one item of a list up or down, or removes it. */
export function ItemButtons({ list, index, title }: { list: Field; index: number; title: string }): JSX.Element {
  const items = listOf(list.value);
  const others = items.toSpliced(index, 1);
  const movedTo = (place: number) => others.toSpliced(place, 0, items[index] ?? null);
  const actions = [
    { sign: '↑', label: `Move ${title} up`, disabled: index === 0, result: movedTo(index - 1) },
    { sign: '↓', label: `Move ${title} down`, disabled: index === others.length, result: movedTo(index + 1) },
    { sign: '×', label: `Remove ${title}`, disabled: false, result: others },
  ];
  return (
    <>
      {actions.map(({ sign, label, disabled, result }) => (
        <button
          key={sign}
          type="button"
          class="quiet"
          aria-label={label}
          title={label}
          disabled={disabled}
          onClick={() => {
            list.set(result);
          }}
        >
          {sign}
        </button>
      ))}
    </>
  );
}
