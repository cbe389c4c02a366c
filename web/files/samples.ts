import { fetchBlob, fetchIndex, siteUrl } from './fetch.ts';
import { addFiles } from './store.ts';

export interface Sample {
  path: string;
  bytes: number;
}

/** The recordings that this copy of the site offers. */
export async function listSamples(): Promise<Sample[]> {
  return (await fetchIndex<{ files: Sample[] }>('samples')).files;
}

export async function openSamples(samples: Sample[]): Promise<void> {
  const fetched = samples.map(async ({ path }) => {
    const url = siteUrl('samples', path);
    return { path, blob: await fetchBlob(url), url: url.href };
  });
  addFiles(await Promise.all(fetched));
}
