import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Reading } from '../../wasm/api/files.ts';
import type { DataSettings } from '../../wasm/api/recipe.ts';
import { useListing } from '../files/contents.ts';
import { DropZone } from '../files/drop-zone.tsx';
import { Found } from '../files/found.tsx';
import { files } from '../files/store.ts';
import { useTitle } from '../shell/title.ts';
import { Desk } from './desk.tsx';
import { editRecipe, look, work } from './work.ts';
import './workbench.css';

const MOST_NAMED = 6;

function KeptWork(): JSX.Element | null {
  const { recipe, paths } = work.value;
  const more = paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : '';
  return recipe.steps.length === 0 ? null : (
    <p class="caution" role="status">
      Your steps and marks are kept. To go on, open the same files again: {paths.slice(0, MOST_NAMED).join(', ')}
      {more}.
    </p>
  );
}

export default function Workbench(): JSX.Element {
  useTitle('Workbench');
  const { data = {} } = work.value.recipe;
  const reading = data.reading as Reading | undefined;
  const { sources, problems } = useListing(reading);
  const paths = sources.map(({ path }) => path);
  const path = paths.includes(work.value.path) ? work.value.path : paths[0];
  useEffect(() => {
    if (path !== undefined) look({ path, paths });
  }, [path, paths.join()]);
  // It stands above the desk while a file is left out or has a question.
  const openFiles = files.value.length > 0 && (
    <section class={problems.length > 0 ? 'stack' : 'stack open-files'}>
      <h2>The open files</h2>
      <Found
        reading={reading}
        onChange={(changed) => editRecipe({ data: { ...data, reading: changed as DataSettings['reading'] } })}
      />
    </section>
  );

  return (
    <div class="stack workbench">
      <header class="workbench-head">
        <h1>Workbench</h1>
        {path === undefined ? (
          <p class="lede">
            Look at any recording, clean it and explore it. Each click adds a step to a list that you can edit, undo and
            save. Your files are never changed.
          </p>
        ) : (
          <select
            aria-label="Recording on view"
            value={path}
            onChange={(event) => look({ path: event.currentTarget.value })}
          >
            {paths.map((option) => (
              <option key={option}>{option}</option>
            ))}
          </select>
        )}
      </header>
      {path === undefined && <KeptWork />}
      {path === undefined && <DropZone simulation={{ layout: 'motor-imagery' }} />}
      {problems.length > 0 && openFiles}
      {path !== undefined && <Desk source={{ path, reading }} />}
      {problems.length === 0 && openFiles}
    </div>
  );
}
