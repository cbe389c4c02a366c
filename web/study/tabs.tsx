import type { JSX } from 'preact';
import type { Simulation } from '../engine/client.ts';
import { hrefOf, route } from '../shell/router.ts';

export interface StudyTab {
  /** Of a built-in recipe. */
  name: string;
  label: string;
  /** Further recipes that this tab shows. */
  kin?: string[];
  /** The name of the tab whose finding stands beside this one's. */
  beside?: string;
  /** In place of the study's own. */
  manual?: boolean;
  simulation?: Simulation;
}

/** Where each tab was left, so that looking at another loses no setting. */
const lastHrefs = new Map<string, string>();

export const idOfTab = (name = ''): string => `${route.value.page}/${name}`;

export const hrefOfTab = (name: string): string =>
  lastHrefs.get(idOfTab(name)) ?? hrefOf(route.value.page, { recipe: name });

export function Tabs({ tabs, current }: { tabs: StudyTab[]; current?: string }): JSX.Element {
  lastHrefs.set(idOfTab(current), location.hash);
  return (
    <nav class="tabs" aria-label="Analyses">
      {tabs.map(({ name, label }) => (
        <a key={name} href={hrefOfTab(name)} aria-current={name === current}>
          {label}
        </a>
      ))}
    </nav>
  );
}
