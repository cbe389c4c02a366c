import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Problem } from '../../wasm/api/errors.ts';
import type { Recipe } from '../../wasm/api/recipe.ts';
import { AllSettings, RecipeForm } from '../forms/recipe-form.tsx';
import { Selection } from './selection.tsx';

interface SettingsPanelProps {
  recipe: Recipe;
  onChange: (recipe: Recipe) => void;
  problem?: Problem;
  /** Where the recipe is as it was before any change, if it has been changed. */
  resetHref?: string;
  children: ComponentChildren;
}

/** The few settings that matter, and the rest folded away. On a narrow screen, all of it starts folded. */
export function SettingsPanel({ resetHref, children, ...form }: SettingsPanelProps): JSX.Element {
  const [open, setOpen] = useState(() => matchMedia('(min-width: 60rem)').matches);
  const [showsAll, setShowsAll] = useState(false);
  return (
    <section class="study-settings" aria-label="Settings">
      <details
        open={open || Boolean(form.problem?.key)}
        onToggle={({ currentTarget }) => {
          setOpen(currentTarget.open);
        }}
      >
        <summary>Settings</summary>
        <RecipeForm {...form}>
          <Selection part="subject" />
          <Selection part="run" />
          {children}
          <details
            onToggle={({ currentTarget }) => {
              setShowsAll(currentTarget.open);
            }}
          >
            <summary>All settings</summary>
            <div class="settings">{showsAll && <AllSettings />}</div>
          </details>
          {resetHref && (
            <a class="button" href={resetHref}>
              Undo all changes
            </a>
          )}
        </RecipeForm>
      </details>
    </section>
  );
}
