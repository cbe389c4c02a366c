import type { JSX } from 'preact';
import { Select } from '../forms/inputs.tsx';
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
    <Labelled label="Configuration">
      <Select
        label="Configuration"
        value={name}
        options={[...configurations].map(([recipe, title]) => ({ name: recipe, title }))}
        onChange={(recipe) => {
          navigate(hrefOf('grasp', { recipe }));
        }}
      />
    </Labelled>
  ) : null;
}
