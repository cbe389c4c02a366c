import { openSession } from '../../../wasm/api/browser.ts';
import { digestsOfBuiltIns } from './short-recipes.ts';

onmessage = async ({ data: threads }) => {
  postMessage(await openSession({ threads }).then(digestsOfBuiltIns).catch(String));
};

// As in the page: without a pending timer, Firefox may leave the load of the engine unfinished.
setInterval(() => undefined, 2000);
