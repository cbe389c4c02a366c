import type { JSX } from 'preact';
import { Setting } from '../forms/recipe-form.tsx';
import { edit, work } from './work.ts';

/** Whether an analysis takes the recording on view or many. It stands inside a RecipeForm. */
export function Scope(): JSX.Element {
  const { onAll } = work.value;
  return (
    <>
      <div class="pair" role="group" aria-label="Recordings to analyse">
        <button type="button" class="chip" aria-pressed={!onAll} onClick={() => edit({ onAll: false })}>
          This recording
        </button>
        <button type="button" class="chip" aria-pressed={onAll} onClick={() => edit({ onAll: true })}>
          Every recording
        </button>
      </div>
      {onAll && (
        <div class="side-by-side">
          <Setting path="data.subjects" label="Only these subjects" />
          <Setting path="data.runs" label="Only these runs" />
        </div>
      )}
    </>
  );
}
