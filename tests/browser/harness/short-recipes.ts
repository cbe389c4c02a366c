import { shortened } from '../../../bench/short-recipes.ts';
import { builtInRecipes, changeRecipe, fileFromBytes, simulate } from '../../../wasm/api/index.ts';

export async function digestsOfBuiltIns(session) {
  const digests = {};
  let open;
  for (const name of builtInRecipes) {
    const { data, changes } = shortened(name);
    if (data !== open) {
      session.remove();
      await session.add([...simulate(session, ...data)].map(({ path, bytes }) => fileFromBytes(path, bytes)));
      open = data;
    }
    digests[name] = (await session.run(changeRecipe(session, name, changes))).digest;
  }
  return { threads: session.threads, digests };
}
