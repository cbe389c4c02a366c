import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Json, Recipe } from '../../wasm/api/recipe.ts';
import { Blocks } from '../blocks/blocks.tsx';
import { useSchema } from '../engine/schema.ts';
import { listOf, typeOf } from '../forms/field.ts';
import { featuredAlone } from '../run/featured.ts';
import { isLong } from '../run/is-long.ts';
import { RunStatus, useRun } from '../run/use-run.ts';
import { labelsPeople } from './people.ts';
import type { StudyState } from './study.tsx';

const MAIN = ['shuffled-labels', 'before-cue', 'eyes'];

interface ButtonsProps {
  recipe: Recipe;
  controls: Json[];
  onChoose: (controls: Json[]) => void;
}

function Buttons({ recipe, controls, onChoose }: ButtonsProps): JSX.Element {
  const chosen = controls.map(typeOf);
  const misfits = [
    !recipe.steps?.some((step) => typeOf(step) === 'epochs') && 'before-cue',
    (labelsPeople(recipe) || recipe.scope === 'subject') && 'single-subject',
  ];
  const specs = (useSchema()?.families.control ?? [])
    .filter(({ name }) => chosen.includes(name) || !misfits.includes(name))
    .sort((a, b) => Number(MAIN.includes(b.name)) - Number(MAIN.includes(a.name)));
  const lacking = MAIN.filter((name) => !chosen.includes(name) && !misfits.includes(name));
  return (
    <>
      <div class="row">
        <button
          type="button"
          class="primary"
          disabled={lacking.length === 0}
          onClick={() => {
            onChoose([...controls, ...lacking]);
          }}
        >
          Check this result
        </button>
        <span class="muted">Each control runs the analysis again with one thing taken away.</span>
      </div>
      <div class="row" role="group" aria-label="Controls">
        {specs.map(({ name, title, help }) => (
          <button
            key={name}
            type="button"
            class="chip"
            title={help}
            aria-pressed={chosen.includes(name)}
            onClick={() => {
              const others = controls.filter((control) => typeOf(control) !== name);
              onChoose(chosen.includes(name) ? others : [...others, name]);
            }}
          >
            {title}
          </button>
        ))}
      </div>
    </>
  );
}

/** A change of the recipe would start a long sweep again, so these run on its featured variant alone. */
function ControlsApart({ recipe, run }: StudyState): JSX.Element {
  const [controls, setControls] = useState<Json[]>([]);
  const alone = featuredAlone(run);
  const apart = useRun(alone && controls.length > 0 ? { ...alone, controls } : undefined, { engine: run.engine });
  const results = apart.results.value;
  const blocks = useMemo(() => results?.blocks.filter(({ section }) => section === 'controls') ?? [], [results]);
  return (
    <>
      <Buttons recipe={recipe} controls={controls} onChoose={setControls} />
      {controls.length > 0 && (
        <>
          <p class="muted">These run on {alone?.only?.join('.')} alone, and are not saved with the report.</p>
          <RunStatus run={apart} />
          <Blocks blocks={blocks} />
        </>
      )}
    </>
  );
}

/** The checks of what a decoding's score rests on. */
export function Controls(state: StudyState): JSX.Element {
  const { recipe, onChange } = state;
  const choose = (controls: Json[]): void => {
    onChange({ ...recipe, controls });
  };
  return (
    <div class="stack control-buttons">
      {isLong(recipe) ? (
        <ControlsApart key={recipe.name} {...state} />
      ) : (
        <Buttons recipe={recipe} controls={listOf(recipe.controls)} onChoose={choose} />
      )}
    </div>
  );
}
