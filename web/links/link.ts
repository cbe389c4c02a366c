import { strFromU8, strToU8, unzlibSync, zlibSync } from 'fflate';
import { builtInRecipes, resolveRecipe } from '../../wasm/api/built-in.ts';
import { SulcusError } from '../../wasm/api/errors.ts';
import type { Recipe } from '../../wasm/api/recipe.ts';
import type { Input } from '../../wasm/api/report.ts';
import { checkRecipe, isListOf, isObject } from './shape.ts';

const LINK_FORMAT = 1;
/** Of its text before packing. The names and hashes of ten thousand files fit. */
const LARGEST_LINK_BYTES = 2 ** 21;

/** All that a link holds. */
export interface Link {
  recipe: Recipe;
  /** The files that its sender used. */
  inputs?: Input[];
  /** Of its sender's results. */
  digest?: string;
}

const aboutOf = ({ name = '' }: Recipe): Recipe['about'] =>
  builtInRecipes.includes(name) ? resolveRecipe(name).about : undefined;

/** A built-in study's essay is left out, since the page has it. */
export function contentOf(link: Link): Link {
  const known = JSON.stringify(link.recipe.about) === JSON.stringify(aboutOf(link.recipe));
  return known ? { ...link, recipe: { ...link.recipe, about: undefined } } : link;
}

/** The format, a dot, and zlib-packed JSON in base64url. zlib's checksum tells a link that was damaged on its way. */
export function encodeLink(link: Link): string {
  const packed = zlibSync(strToU8(JSON.stringify(contentOf(link))), { level: 9 });
  return `${LINK_FORMAT}.${btoa(strFromU8(packed, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

function unpack(text: string): unknown {
  const packed = strToU8(atob(text.replaceAll('-', '+').replaceAll('_', '/')), true);
  const json = unzlibSync(packed, { out: new Uint8Array(LARGEST_LINK_BYTES) });
  // fflate writes the checksum, but doesn't read it.
  if (String(zlibSync(json, { level: 0 }).slice(-4)) !== String(packed.slice(-4)))
    throw new Error('Its checksum differs.');
  return JSON.parse(strFromU8(json));
}

const isInput = ({ path, sha256, bytes }: Record<string, unknown>): boolean =>
  typeof path === 'string' && typeof sha256 === 'string' && typeof bytes === 'number';

export function decodeLink(text: string): Link {
  const [format, body = ''] = text.split('.');
  if (Number(format) > LINK_FORMAT) {
    throw new SulcusError('bad_recipe', 'This link was made by a newer Sulcus. Open it with a newer copy of the page.');
  }
  const damaged = new SulcusError(
    'bad_recipe',
    'This link is damaged, perhaps cut short on its way. Ask its sender for all of it.',
  );
  let link: unknown;
  try {
    link = unpack(body);
  } catch {
    throw damaged;
  }
  if (!isObject(link) || !isListOf(link.inputs ?? [], isInput)) throw damaged;
  const recipe = checkRecipe(link.recipe);
  return { ...link, recipe: { ...recipe, about: recipe.about ?? aboutOf(recipe) } };
}
