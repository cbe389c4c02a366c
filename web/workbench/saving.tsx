import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { SulcusError } from '../../wasm/api/errors.ts';
import type { Processed } from '../../wasm/api/explore.ts';
import { EXPORT_FORMATS } from '../../wasm/api/export.ts';
import type { Recipe } from '../../wasm/api/recipe.ts';
import { engine } from '../engine/client.ts';
import { download } from '../export/download.ts';
import { BusyButton } from '../shell/busy-button.tsx';
import { attempt } from '../shell/notices.ts';
import { editRecipe, work } from './work.ts';

async function exportCleaned(
  { path, reading, steps }: Processed,
  format: (typeof EXPORT_FORMATS)[number],
): Promise<void> {
  const stem = path.replace(/^.*\/|\.[^.]*$/g, '');
  download(`${stem}-cleaned.${format}`, await engine.call('exportRecording', path, { format, reading, steps }));
}

async function openSteps(file: File): Promise<void> {
  const written = (await new Response(file).json().catch(() => {
    throw new SulcusError('bad_file', `${file.name} is not a recipe: it is not valid JSON.`, file.name);
  })) as Recipe;
  const { kind, steps, figures } = await engine.call('changeRecipe', written);
  editRecipe({ steps, ...(kind === 'explore' && { figures }) });
}

export function Saving({ recording }: { recording: Processed }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const open = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const [file] = currentTarget.files ?? [];
    if (file) attempt(() => openSteps(file));
    currentTarget.value = '';
  };
  return (
    <section class="step-list" aria-label="Saving">
      <h2 class="eyebrow">Save</h2>
      <div class="pair">
        The steps
        <button
          type="button"
          class="chip"
          onClick={() => download('workbench.json', JSON.stringify(work.value.recipe, null, 2))}
        >
          Save as a recipe
        </button>
        <button type="button" class="chip" onClick={() => picker.current?.click()}>
          Open a recipe
        </button>
        <input ref={picker} type="file" accept=".json" hidden onChange={open} />
      </div>
      <div class="pair">
        The cleaned recording
        {EXPORT_FORMATS.map((format) => (
          <BusyButton key={format} class="chip" busyText="Writing…" action={() => exportCleaned(recording, format)}>
            {format.toUpperCase()}
          </BusyButton>
        ))}
      </div>
    </section>
  );
}
