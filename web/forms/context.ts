import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Problem } from '../../wasm/api/errors.ts';
import type { Recipe } from '../../wasm/api/recipe.ts';
import type { Schema } from '../../wasm/api/schema.ts';
import type { Contents } from '../files/contents.ts';
import type { Field } from './field.ts';

export interface Form {
  schema: Schema;
  recipe: Recipe;
  onChange: (recipe: Recipe) => void;
  root: Field;
  contents: Contents;
  problem?: Problem;
}

export const FormContext = createContext<Form | undefined>(undefined);

export function useForm(): Form {
  const form = useContext(FormContext);
  if (!form) {
    throw new Error('A setting must stand inside a RecipeForm.');
  }
  return form;
}
