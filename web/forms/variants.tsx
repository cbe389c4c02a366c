import type { JSX } from 'preact';
import type { Recipe } from '../../wasm/api/recipe.ts';
import { Chips } from './chips.tsx';
import { useForm } from './context.ts';
import { type Field, findField, labelOf, listOf, objectOf } from './field.ts';
import { Labelled } from './labelled.tsx';

export const optionsOf = (recipe: Recipe, axis: string): string[] => Object.keys(recipe.variants?.[axis] ?? {});

/** The recipe without one axis of its sweep, and without whatever names that axis or its options. */
export function withoutAxis(recipe: Recipe, axis: string): Recipe {
  const options = optionsOf(recipe, axis);
  const remains = (name: string): boolean => !options.includes(name);
  return {
    ...recipe,
    variants: Object.fromEntries(Object.entries(recipe.variants ?? {}).filter(([name]) => name !== axis)),
    only: recipe.only?.filter(remains),
    overrides: recipe.overrides?.filter(({ when = [] }) => when.every(remains)),
    featured: recipe.featured && listOf<string>(recipe.featured).filter(remains),
    resultFigures:
      recipe.resultFigures &&
      listOf(recipe.resultFigures).filter((figure) => ![objectOf(figure).axis, objectOf(figure).panels].includes(axis)),
  };
}

/** Says so where a sweep overrules the value that the form shows. */
export function SweptNote({ field }: { field: Field }): JSX.Element | null {
  const { recipe, root, schema, onChange } = useForm();
  const [axis] =
    Object.entries(recipe.variants ?? {}).find(([, options]) =>
      Object.values(options)
        .flatMap(Object.keys)
        .some((path) => findField(root, path, schema)?.key === field.key),
    ) ?? [];
  return axis === undefined ? null : (
    <p class="help">
      The sweep over “{axis}” sets this.{' '}
      <button
        type="button"
        class="quiet"
        onClick={() => {
          onChange(withoutAxis(recipe, axis));
        }}
      >
        Use this value instead
      </button>
    </p>
  );
}

/** Which options of one axis of the sweep are run. */
function VariantPicker({ axis, label = labelOf(axis) }: { axis: string; label?: string }): JSX.Element | null {
  const { recipe, onChange } = useForm();
  const options = optionsOf(recipe, axis);
  const { only = [] } = recipe;
  const named = options.filter((option) => only.includes(option));
  const keep = (chosen: string[]): void => {
    const others = only.filter((name) => !options.includes(name));
    onChange({ ...recipe, only: chosen.length === options.length ? others : [...others, ...chosen] });
  };
  return options.length === 0 ? null : (
    <Labelled label={label}>
      <Chips label={label} options={options} chosen={named.length > 0 ? named : options} onChange={keep} />
    </Labelled>
  );
}

export function VariantPickers(): JSX.Element {
  return (
    <>
      {Object.keys(useForm().recipe.variants ?? {}).map((axis) => (
        <VariantPicker key={axis} axis={axis} />
      ))}
    </>
  );
}
