import { createSHA256 } from 'hash-wasm';
import { SulcusError } from '../../wasm/api/errors.ts';
import type { DataSettings } from '../../wasm/api/recipe.ts';
import { fetchBlob } from '../files/fetch.ts';
import { baseName, type LocalFile } from '../files/local-file.ts';
import { addFiles } from '../files/store.ts';

export type PublicFile = NonNullable<DataSettings['publicFiles']>[number];

async function hashOf(blob: Blob): Promise<string> {
  const hash = await createSHA256();
  const reader = blob.stream().getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) hash.update(chunk.value);
  return hash.digest('hex');
}

async function fetchChecked({ url, sha256 }: PublicFile): Promise<LocalFile> {
  const address = new URL(url, document.baseURI);
  if (address.protocol !== 'https:' && address.origin !== location.origin) {
    throw new SulcusError('missing_file', `${url} was not fetched: a public file’s address must start with https.`);
  }
  const blob = await fetchBlob(address);
  if ((await hashOf(blob)) !== sha256.toLowerCase()) {
    throw new SulcusError(
      'mismatch',
      `${url} was not opened: it is not the file that the recipe names, since its hash differs.`,
    );
  }
  return { path: decodeURIComponent(baseName(address.pathname)), blob, url };
}

/** Only for a click by the reader, who has been shown the addresses. Files that arrive whole are kept if others fail. */
export async function openPublicFiles(wanted: PublicFile[]): Promise<void> {
  const outcomes = await Promise.allSettled(wanted.map(fetchChecked));
  addFiles(outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : [])));
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failure) throw failure.reason;
}
