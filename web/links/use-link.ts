import { useMemo } from 'preact/hooks';
import { resolveRecipe } from '../../wasm/api/built-in.ts';
import { type Problem, problemOf } from '../../wasm/api/errors.ts';
import type { Recipe } from '../../wasm/api/recipe.ts';
import { hrefOf, route } from '../shell/router.ts';
import { decodeLink, encodeLink, type Link } from './link.ts';

/** Where a page shows a link. The page "run" shows any. */
export const hrefOfLink = (page: string, link: Link): string => hrefOf(page, { link: encodeLink(link) });

export const hrefOfRecipe = (recipe: Recipe): string => hrefOfLink('run', { recipe });

/** What the address names: `?link=…`, `?recipe=BUILT-IN`, or else the built-in recipe `usual`. */
export function useLink(usual: string): Link & { problem?: Problem } {
  const { query } = route.value;
  const [text, name] = [query.get('link'), query.get('recipe') ?? usual];
  return useMemo(() => {
    try {
      return text === null ? { recipe: resolveRecipe(name) } : decodeLink(text);
    } catch (error) {
      return { recipe: resolveRecipe(usual), problem: problemOf(error) };
    }
  }, [text, name]);
}
