import { join } from 'node:path';
import sirv from 'sirv';
import { ISOLATION, listen } from '../../wasm/cli/static-server.ts';
import { projectRoot } from './cli.ts';

export const builtSite = join(projectRoot, 'dist/site');

/** A plain static host for the built page, with or without the isolation headers, under a path such as "/course/". */
export async function serveSite({ isolated = true, base = '/', folder = builtSite } = {}) {
  const files = sirv(folder, { dev: true });
  const { server, url } = await listen((request, response) => {
    if (!request.url.startsWith(base)) return response.writeHead(404).end();
    if (isolated) response.setHeaders(ISOLATION);
    request.url = request.url.slice(base.length - 1);
    files(request, response);
  });
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: new URL(base, url).href, close };
}
