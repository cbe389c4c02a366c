import type { JSX } from 'preact';
import { builtInRecipes, resolveRecipe } from '../../wasm/api/built-in.ts';
import { engine, trainer } from '../engine/client.ts';
import { FilePicker } from '../files/drop-zone.tsx';
import { isJson } from '../files/json.ts';
import { useNewFiles } from '../files/use-new-files.ts';
import { Setting } from '../forms/recipe-form.tsx';
import { VariantPickers } from '../forms/variants.tsx';
import { openRecipe } from '../links/open-recipe.ts';
import { useLink } from '../links/use-link.ts';
import { hrefOf, route } from '../shell/router.ts';
import { useTitle } from '../shell/title.ts';
import { Study } from '../study/study.tsx';
import { isLong } from './is-long.ts';

const SIMPLEST = 'explore/spectrum';

function Chooser(): JSX.Element {
  useTitle('Run a recipe');
  useNewFiles(async (added) => {
    const saved = added.find(isJson);
    if (saved) await openRecipe(saved);
  });
  return (
    <div class="column">
      <header class="page-head">
        <h1>Run a recipe</h1>
        <p class="lede">
          A recipe names every step of an analysis. Open a saved one, or the one in a report, or start from these.
        </p>
      </header>
      <div>
        <FilePicker single>Open a recipe</FilePicker>
      </div>
      <ul class="index">
        {builtInRecipes.map((name) => {
          const { title, question } = resolveRecipe(name);
          return (
            <li key={name}>
              <a href={hrefOf('run', { recipe: name })}>{title || name}</a> <code>{name}</code>
              <p class="muted">{question}</p>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

function AnyRecipe(): JSX.Element {
  const { recipe } = useLink(SIMPLEST);
  const { name = '' } = recipe;
  return (
    <Study
      label={name || 'A recipe'}
      recipes={[{ name: SIMPLEST, label: '' }]}
      simulation={{ layout: name.startsWith('grasp') ? 'grasp' : 'motor-imagery' }}
      manual={isLong(recipe)}
      engine={isLong(recipe) ? trainer : engine}
      settings={() => (
        <>
          <VariantPickers />
          <Setting path="steps" label="Steps" />
        </>
      )}
    />
  );
}

export default function RunPage(): JSX.Element {
  return route.value.query.size > 0 ? <AnyRecipe /> : <Chooser />;
}
