import type { JSX } from 'preact';
import type { Recipe } from '../../wasm/api/recipe.ts';
import { Setting } from '../forms/recipe-form.tsx';
import { VariantPickers } from '../forms/variants.tsx';
import { EMOTION, EXPERIMENT, SEARCH } from './recipes.ts';

export function Settings({ recipe: { name } }: { recipe: Recipe }): JSX.Element {
  return (
    <>
      <VariantPickers />
      {name === SEARCH && <Setting path="strategy" label="How to search" />}
      {(name === EXPERIMENT || name === SEARCH) && (
        <>
          <Setting path="features.wavelet" label="Wavelet" />
          <Setting path="splits.0.repeats" label="Folds" />
        </>
      )}
      {name === EMOTION && <Setting path="steps.segments.threshold" label="High is above" />}
      <Setting path="steps.channels.names" label="Electrodes" />
    </>
  );
}
