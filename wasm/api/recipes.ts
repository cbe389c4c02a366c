import { resolveRecipe } from './built-in.ts';
import type { Changes, Recipe } from './recipe.ts';
import type { Schema } from './schema.ts';
import type { Session } from './session.ts';

export function describeSchema(session: Session): Schema {
  return session.request<Schema>('schema').value;
}

/** The recipe, checked, with the changes made and every default filled in. */
export function changeRecipe(session: Session, recipe: Recipe | string, changes: Changes = {}): Recipe {
  return session.request<Recipe>('recipe/change', { recipe: resolveRecipe(recipe), changes }).value;
}

export interface Variant {
  names: string[];
  /** With this variant's changes made, and no sweep of its own. */
  recipe: Recipe;
}

export function listVariants(session: Session, recipe: Recipe | string, channelCount?: number): Variant[] {
  return session.request<Variant[]>('recipe/variants', { recipe: resolveRecipe(recipe), channelCount }).value;
}
