import { openSession } from '../../../wasm/api/browser.ts';
import { digestsOfBuiltIns } from './short-recipes.ts';

onmessage = async ({ data: threads }) => {
  postMessage(await openSession({ threads }).then(digestsOfBuiltIns).catch(String));
};
