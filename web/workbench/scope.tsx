import type { JSX } from 'preact';
import { Setting } from '../forms/recipe-form.tsx';
import { Choice } from './choice.tsx';
import { edit, work } from './work.ts';

/** Whether an analysis takes the recording on view or many. It stands inside a RecipeForm. */
export function Scope(): JSX.Element {
  const { onAll } = work.value;
  return (
    <>
      <Choice
        label="Recordings"
        options={{ 'This recording': false, 'Every recording': true }}
        isChosen={(all) => all === onAll}
        onChoose={(all) => edit({ onAll: all })}
      />
      {onAll && (
        <div class="side-by-side beside-label">
          <Setting path="data.subjects" label="Only these subjects, such as 1, 2" />
          <Setting path="data.runs" label="Only these runs, such as 3, 7" />
        </div>
      )}
    </>
  );
}
