import { strToU8, zipSync } from 'fflate';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Recipe } from '../../wasm/api/recipe.ts';
import type { Report } from '../../wasm/api/report.ts';
import { engine, scalpMap } from '../engine/client.ts';
import { download } from '../export/download.ts';
import { fileNameOf, reportFiles } from '../export/report-files.ts';
import { ShareDialog } from '../links/share.tsx';
import type { Run } from '../run/run.ts';
import { BusyButton } from '../shell/busy-button.tsx';
import { notice } from '../shell/notices.ts';
import { route } from '../shell/router.ts';

const SCRIPTED_KINDS = ['explore', 'decode'];

const stemOf = ({ name }: Recipe): string => fileNameOf(name || 'analysis');

async function saveHtml(report: Report): Promise<void> {
  const files = await reportFiles(report, document, scalpMap);
  download(`${stemOf(report.recipe)}.html`, files['report.html'] ?? '');
}

async function saveEverything(report: Report): Promise<void> {
  const files = Object.entries(await reportFiles(report, document, scalpMap));
  // Stored as they are, since packing megabytes of figures would hold up the page.
  const archive = zipSync(Object.fromEntries(files.map(([path, text]) => [path, strToU8(text)])), { level: 0 });
  download(`${stemOf(report.recipe)}.zip`, archive);
}

async function saveScript(recipe: Recipe): Promise<void> {
  const { text, notes } = await engine.call('exportScript', recipe);
  download(`${stemOf(recipe).replaceAll('-', '_')}.py`, text);
  notice.value = notes.length > 0 ? `The script is not the whole analysis. ${notes.join(' ')}` : '';
}

interface SharingProps {
  recipe: Recipe;
  run: Run;
  /** The page on which the link opens. */
  page?: string;
}

/** The ways in which an analysis leaves the page: a link, the report's files, the recipe and a script. */
export function Sharing({ recipe, run, page = route.value.page }: SharingProps): JSX.Element {
  const [sharing, setSharing] = useState(false);
  const report = run.report.value;
  return (
    <div class="row sharing" role="group" aria-label="Share and save">
      <button
        type="button"
        class="quiet"
        onClick={() => {
          setSharing(true);
        }}
      >
        Share a link
      </button>
      {report && (
        <>
          <BusyButton class="quiet" busyText="Drawing…" action={() => saveHtml(report)}>
            Save the report
          </BusyButton>
          <button
            type="button"
            class="quiet"
            onClick={() => {
              download('report.json', JSON.stringify(report));
            }}
          >
            report.json
          </button>
          <BusyButton class="quiet" busyText="Drawing…" action={() => saveEverything(report)}>
            All figures and tables
          </BusyButton>
        </>
      )}
      <button
        type="button"
        class="quiet"
        onClick={() => {
          download(`${stemOf(recipe)}.json`, JSON.stringify(recipe, null, 2));
        }}
      >
        Recipe
      </button>
      {SCRIPTED_KINDS.includes(recipe.kind) && (
        <BusyButton class="quiet" busyText="Writing…" action={() => saveScript(recipe)}>
          Python script
        </BusyButton>
      )}
      {sharing && (
        <ShareDialog
          recipe={recipe}
          report={report?.complete && !run.outdated ? report : undefined}
          page={page}
          onClose={() => {
            setSharing(false);
          }}
        />
      )}
    </div>
  );
}
