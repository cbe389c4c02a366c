import { SulcusError } from '../../wasm/api/errors.ts';

/** A plain GET that tells the host nothing about the reader or this page. */
export async function fetchBlob(url: string | URL): Promise<Blob> {
  const failure = (cause: string) => new SulcusError('missing_file', `${String(url)} could not be fetched: ${cause}.`);
  const response = await fetch(url, { credentials: 'same-origin', referrerPolicy: 'no-referrer' }).catch(() => {
    throw failure('you may be offline, or its host may not let web pages read it');
  });
  if (!response.ok) throw failure(`its host answered ${response.status}`);
  return response.blob();
}

/** The address of a file in a folder beside the page. */
export const siteUrl = (folder: string, path: string): URL =>
  new URL(`${folder}/${path.split('/').map(encodeURIComponent).join('/')}`, document.baseURI);

/** The index.json of a folder beside the page. */
export async function fetchIndex<Index>(folder: string): Promise<Index> {
  const index = JSON.parse(await (await fetchBlob(siteUrl(folder, 'index.json'))).text()) as Index & { format: number };
  if (index.format > 1)
    throw new SulcusError('bad_file', `${folder}/index.json was written by a newer version of Sulcus.`);
  return index;
}
