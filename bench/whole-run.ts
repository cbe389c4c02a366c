import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { filesAt, type Recipe, type Report, simulate } from '../wasm/api/node.ts';
import { command } from './inputs.ts';
import type { Bench, Trial } from './job.ts';
import { throughPage } from './page.ts';
import type { Simulation } from './short-recipes.ts';

/** Writes simulated recordings, and gives their paths. */
export function simulatedFiles({ session, scratch }: Bench, ...simulation: Simulation): string[] {
  const folder = join(scratch, 'simulated');
  mkdirSync(folder);
  return Array.from(simulate(session, ...simulation), ({ path, bytes }) => {
    const file = join(folder, basename(path));
    writeFileSync(file, bytes);
    return file;
  });
}

/** From files to the report, through every interface. Opening the files anew keeps the cache out of it. */
export function wholeRun(bench: Bench, recipe: Recipe, paths: string[]): Pick<Trial<Report>, 'ours' | 'close'> {
  const { session, threads, scratch } = bench;
  const recipePath = join(scratch, 'recipe.json');
  writeFileSync(recipePath, JSON.stringify(recipe));
  const page = throughPage(recipe, paths);
  return {
    ...page,
    ours: {
      async api() {
        session.remove();
        await session.add(filesAt(...paths));
        return session.run(recipe);
      },
      cli: () => command<Report>('run', recipePath, ...paths, '--threads', String(threads)),
      ...page.ours,
    },
  };
}
