import { SulcusError } from '../../wasm/api/errors.ts';
import type { Changes, Recipe } from '../../wasm/api/recipe.ts';
import type { Simulation } from '../engine/client.ts';
import { formatValue } from '../figures/format.ts';
import { checkRecipe, isListOf, isObject } from '../links/shape.ts';

const MOST_STOPS = 10_000;

/** Either a number at `path`, or named `stops` that each make any changes. */
interface SliderText {
  label: string;
  path?: string;
  min?: number;
  max?: number;
  step?: number;
  unit?: string;
  stops?: Record<string, Changes>;
  value?: number | string;
}

export interface Slider {
  label: string;
  stops: { name: string; changes: Changes }[];
  first: number;
}

/** A lesson's recipe, with what its key "live" says. */
export interface Live {
  recipe: Recipe;
  /** Without it, the recipe runs on the reader's own files or the site's samples. */
  simulate?: Simulation;
  sliders: Slider[];
  /** The ids of the blocks to show. By default, all results. */
  show?: string[];
}

function sliderOf({ label, path, min = 0, max = 0, step = 1, unit = '', stops, value }: SliderText): Slider {
  if (stops) {
    const named = Object.entries(stops).map(([name, changes]) => ({ name, changes }));
    return { label, stops: named, first: Math.max(0, Object.keys(stops).indexOf(String(value))) };
  }
  const length = Math.round((max - min) / step) + 1;
  if (!path || !(length > 1 && length <= MOST_STOPS)) {
    throw new SulcusError(
      'bad_recipe',
      `The slider “${label}” needs "stops", or else a "path" with "min", "max" and "step".`,
    );
  }
  const values = Array.from({ length }, (_, at) => Number((min + at * step).toPrecision(12)));
  return {
    label,
    stops: values.map((number) => ({ name: formatValue(number, { unit, share: false }), changes: { [path]: number } })),
    first: Math.max(
      0,
      values.findIndex((number) => number >= Number(value)),
    ),
  };
}

export function parseLive(text: string): Live {
  const { live = {}, ...recipe } = checkRecipe(JSON.parse(text));
  if (!isObject(live) || !isListOf(live.sliders ?? [], ({ label }) => typeof label === 'string')) {
    throw new SulcusError('bad_recipe', '"live" must be an object, and each of its sliders needs a "label".');
  }
  const { sliders = [], ...rest } = live as Pick<Live, 'simulate' | 'show'> & { sliders?: SliderText[] };
  return { ...rest, recipe, sliders: sliders.map(sliderOf) };
}
