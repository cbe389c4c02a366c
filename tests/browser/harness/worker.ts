import { openSession } from '../../../wasm/api/browser.ts';
import { borrowThreads } from '../../../web/engine/thread-relay.ts';
import { digestsOfBuiltIns } from './short-recipes.ts';

borrowThreads();
onmessage = async ({ data: threads }) => {
  postMessage({ result: await openSession({ threads }).then(digestsOfBuiltIns).catch(String) });
};
