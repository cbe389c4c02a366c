import type { JSX } from 'preact';
import type { Recipe } from '../../wasm/api/recipe.ts';
import { useSchema } from '../engine/schema.ts';
import { listOf, typeOf } from '../forms/field.ts';

/** A button for each check of what a decoding's score rests on. */
export function ControlButtons({
  recipe,
  onChange,
}: {
  recipe: Recipe;
  onChange: (recipe: Recipe) => void;
}): JSX.Element {
  const specs = useSchema()?.families.control ?? [];
  const controls = listOf(recipe.controls);
  return (
    <div class="stack">
      <p class="muted">What does the score rest on? Each control runs the analysis again with one thing taken away.</p>
      <div class="row" role="group" aria-label="Controls">
        {specs.map(({ name, title, help }) => {
          const others = controls.filter((control) => typeOf(control) !== name);
          const isOn = others.length < controls.length;
          return (
            <button
              key={name}
              type="button"
              title={help}
              aria-pressed={isOn}
              onClick={() => {
                onChange({ ...recipe, controls: isOn ? others : [...others, name] });
              }}
            >
              {title}
            </button>
          );
        })}
      </div>
    </div>
  );
}
