import type { JSX } from 'preact';
import { resolveRecipe } from '../../wasm/api/built-in.ts';
import { winnersOf, withWinners } from '../../wasm/api/search.ts';
import { hrefOfLink } from '../links/use-link.ts';
import { navigate, route } from '../shell/router.ts';
import type { StudyState } from '../study/study.tsx';
import { EXPERIMENT } from './recipes.ts';

/** After a search, even one that was cancelled, hands its winners to the experiment. */
export function Winners({ run }: StudyState): JSX.Element | null {
  const report = run.report.value;
  if (!report || winnersOf(report).length === 0) return null;
  const runExperiment = (): void => {
    navigate(hrefOfLink(route.value.page, { recipe: withWinners(resolveRecipe(EXPERIMENT), report) }));
  };
  return (
    <div class="panel row">
      <button type="button" class="primary" onClick={runExperiment}>
        Run the experiment with these winners
      </button>
      <span class="muted">It uses the trials that the search has not seen.</span>
    </div>
  );
}
