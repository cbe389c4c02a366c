import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { builtInRecipes, resolveRecipe } from '../../wasm/api/built-in.ts';
import type { Processed } from '../../wasm/api/explore.ts';
import { EXPORT_FORMATS } from '../../wasm/api/export.ts';
import type { Recipe } from '../../wasm/api/recipe.ts';
import { engine } from '../engine/client.ts';
import { download } from '../export/download.ts';
import { distinct } from '../figures/values.ts';
import { FilePicker } from '../files/drop-zone.tsx';
import { readJson } from '../files/json.ts';
import type { LocalFile } from '../files/local-file.ts';
import { labelOf } from '../forms/field.ts';
import { hrefOfRecipe } from '../links/use-link.ts';
import { BusyButton } from '../shell/busy-button.tsx';
import { attempt, notice } from '../shell/notices.ts';
import { navigate } from '../shell/router.ts';
import { omissions, withCleaningInFront } from './in-front.ts';
import { continuousSteps, hasEpochs } from './steps.ts';
import { editRecipe, work } from './work.ts';

async function exportCleaned(
  { path, reading, steps }: Processed,
  format: (typeof EXPORT_FORMATS)[number],
  keepPatient: boolean,
): Promise<void> {
  const stem = path.replace(/^.*\/|\.[^.]*$/g, '');
  download(
    `${stem}-cleaned.${format}`,
    await engine.call('exportRecording', path, { format, reading, steps, keepPatient }),
  );
}

async function openSteps(file: LocalFile): Promise<void> {
  const written = (await readJson(file)) as Recipe;
  const { kind, steps, figures } = await engine.call('changeRecipe', written);
  editRecipe({ steps, ...(kind === 'explore' && { figures }) });
}

/** Opens a built-in study with the cleaning steps in front of its own. */
function openStudy(name: string): void {
  const { steps, data } = work.value.recipe;
  const study = resolveRecipe(name);
  navigate(hrefOfRecipe({ ...withCleaningInFront(study, steps), data: { ...study.data, reading: data?.reading } }));
  notice.value = omissions(study, steps);
}

const STUDIES = builtInRecipes
  .map((name) => ({ ...resolveRecipe(name), name }))
  .filter(({ kind }) => kind !== 'explore');

const topicOf = ({ name }: { name: string }): string => labelOf(name.replace(/\/.*/, '').replace('-', ' '));

function StudyChoice(): JSX.Element {
  return (
    <select
      aria-label="Use the steps in front of a study"
      value=""
      onChange={(event) => openStudy(event.currentTarget.value)}
    >
      <option value="">Use the steps in front of a study…</option>
      {distinct(STUDIES.map(topicOf)).map((topic) => (
        <optgroup key={topic} label={topic}>
          {STUDIES.filter((study) => topicOf(study) === topic).map(({ name, title }) => (
            <option key={name} value={name}>
              {title || name}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

function Tick(props: { label: string; checked: boolean; onChange: (checked: boolean) => void }): JSX.Element {
  return (
    <label class="pair pair-label">
      <input type="checkbox" checked={props.checked} onChange={() => props.onChange(!props.checked)} />
      {props.label}
    </label>
  );
}

export function Saving({ recording }: { recording: Processed }): JSX.Element {
  const [keepPatient, setKeepPatient] = useState(false);
  const [onlyEpochs, setOnlyEpochs] = useState(false);
  const { steps = [] } = recording;
  const exported = onlyEpochs ? recording : { ...recording, steps: continuousSteps(steps) };
  return (
    <section class="side-section" aria-label="Saving">
      <h2 class="eyebrow">Save</h2>
      <div class="pair">
        <span class="pair-label">The steps</span>
        <button
          type="button"
          class="chip"
          onClick={() => download('workbench.json', JSON.stringify(work.value.recipe, null, 2))}
        >
          Save as a recipe
        </button>
        <FilePicker class="chip" single accept=".json" onPick={([file]) => file && attempt(() => openSteps(file))}>
          Open a recipe
        </FilePicker>
      </div>
      <div class="pair">
        <span class="pair-label">The cleaned recording</span>
        {EXPORT_FORMATS.map((format) => (
          <BusyButton
            key={format}
            class="chip"
            busyText="Writing…"
            action={() => exportCleaned(exported, format, keepPatient)}
          >
            {format.toUpperCase()}
          </BusyButton>
        ))}
        {hasEpochs(steps) && <Tick label="Only the epochs" checked={onlyEpochs} onChange={setOnlyEpochs} />}
        <Tick label="Keep the patient’s fields and the date" checked={keepPatient} onChange={setKeepPatient} />
      </div>
      <StudyChoice />
    </section>
  );
}
