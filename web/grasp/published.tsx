import type { JSX } from 'preact';
import { Labelled } from '../forms/labelled.tsx';
import { hrefOf, navigate } from '../shell/router.ts';

const NETWORKS = { basic: 'Basic', halfres: 'Half resolution', balanced: 'Balanced batches' };

export const configurations = new Map(
  Object.entries(NETWORKS).flatMap(([name, label]) => [
    [`grasp/${name}`, label],
    [`grasp/${name}-hparams`, `${label}, search`],
  ]),
);

/** Switches among the study's six configurations, where one of them is shown. */
export function PublishedChooser({ name = '' }: { name?: string }): JSX.Element | null {
  return configurations.has(name) ? (
    <Labelled label="Configuration" keys={[]}>
      <select
        aria-label="Configuration"
        value={name}
        onChange={({ currentTarget }) => {
          navigate(hrefOf('grasp', { recipe: currentTarget.value }));
        }}
      >
        {[...configurations].map(([recipe, label]) => (
          <option key={recipe} value={recipe}>
            {label}
          </option>
        ))}
      </select>
    </Labelled>
  ) : null;
}
