import type { JSX } from 'preact';
import { distinct } from '../figures/values.ts';
import { useListing } from '../files/contents.ts';
import { Chips } from '../forms/chips.tsx';
import { useForm } from '../forms/context.ts';
import { Labelled } from '../forms/labelled.tsx';

const byNumber = new Intl.Collator('en', { numeric: true });

/** Which of the open recordings' subjects or runs are analysed. */
export function Selection({ part }: { part: 'subject' | 'run' }): JSX.Element | null {
  const { recipe, onChange } = useForm();
  const { sources, published } = useListing(recipe.data?.reading);
  const [key, label] = part === 'subject' ? (['subjects', 'Subjects'] as const) : (['runs', 'Runs'] as const);
  const options = distinct([...sources, ...published].map(({ identity }) => identity[part]).filter(Boolean)).sort(
    byNumber.compare,
  );
  const named = options.filter((option) => recipe.data?.[key]?.map(String).includes(option));
  const choose = (chosen: string[]): void => {
    onChange({ ...recipe, data: { ...recipe.data, [key]: chosen.length > 0 ? chosen : null } });
  };
  return options.length < 2 ? null : (
    <Labelled label={label} keys={[`data.${key}`]}>
      <Chips label={label} options={options} chosen={named.length > 0 ? named : options} onChange={choose} />
    </Labelled>
  );
}
