import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { resolveRecipe } from '../../wasm/api/built-in.ts';
import { Paragraphs } from '../blocks/note.tsx';
import type { Engine } from '../engine/client.ts';
import { isLong } from '../run/is-long.ts';
import { keptRun, RunStatus, useRun } from '../run/use-run.ts';
import { hrefOfTab, idOfTab, type StudyTab } from './tabs.tsx';

/** The finding of another tab beside this one's: the published analysis beside the sound one, and the other way round. */
export function Counterpart({ tab: { name, label }, engine }: { tab: StudyTab; engine?: Engine }): JSX.Element {
  const id = idOfTab(name);
  const recipe = useMemo(() => keptRun(id)?.recipe ?? resolveRecipe(name), [id]);
  const run = useRun(recipe, { manual: true, engine, id });
  const finding = run.outdated ? undefined : run.results.value?.blocks.find((block) => block.id === 'headline');
  const running = run.running.value;
  return (
    <aside class="counterpart" aria-label={label}>
      <h2 class="eyebrow">{label}</h2>
      <div class="prose">
        <Paragraphs text={finding?.type === 'note' ? finding.text : (recipe.question ?? '')} />
      </div>
      {(running || run.problem.value) && <RunStatus run={run} />}
      <div class="row">
        {!finding && !running && !isLong(recipe) && (
          <button type="button" onClick={() => void run.start()}>
            Run it beside this
          </button>
        )}
        <a href={hrefOfTab(name)}>Open that analysis</a>
      </div>
    </aside>
  );
}
