import { createReadStream } from 'node:fs';
import type { RequestListener } from 'node:http';
import { unescape } from 'node:querystring';
import { pipeline } from 'node:stream';
import type { Command } from 'commander';
import { type DiskFile, filesAt, SulcusError } from '../../api/node.ts';
import { builtSite } from '../built-site.ts';
import { wholeNumber } from '../options.ts';
import { samplesIndex } from '../samples.ts';
import { ISOLATION, listen } from '../static-server.ts';
import { print } from '../terminal.ts';

const USUAL_PORT = 8377;

/** Another site could point its own name at this machine, and so read the samples. It can't fake the Host header. */
const isLoopbackName = (host = ''): boolean => /^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host);

function siteWithSamples(site: RequestListener, samples: DiskFile[]): RequestListener {
  const byAddress = new Map(samples.map((file) => [`/samples/${file.path}`, file]));
  return (request, response) => {
    const path = unescape((request.url ?? '').replace(/\?.*/s, ''));
    const sample = byAddress.get(path);
    response.setHeaders(ISOLATION).setHeader('X-Content-Type-Options', 'nosniff');
    if (!isLoopbackName(request.headers.host)) {
      response.writeHead(403).end();
    } else if (path === '/samples/index.json') {
      response.writeHead(200, { 'Content-Type': 'application/json' }).end(samplesIndex(samples));
    } else if (sample) {
      response.writeHead(200, { 'Content-Type': 'application/octet-stream', 'Cache-Control': 'no-store' });
      pipeline(createReadStream(sample.location), response, () => response.end());
    } else {
      site(request, response);
    }
  };
}

async function serve({ port, data }: { port?: number; data?: string }): Promise<void> {
  const { default: sirv } = await import('sirv');
  const handler = siteWithSamples(
    sirv(builtSite(), { dev: true, etag: true, brotli: true }),
    data === undefined ? [] : filesAt(data),
  );
  const { url } = await listen(handler, port ?? USUAL_PORT).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EADDRINUSE') throw error;
    if (port === undefined) return listen(handler);
    throw new SulcusError('mismatch', `Port ${String(port)} is in use. Choose another with --port.`);
  });
  print(`Sulcus is at ${url}`);
}

export default function register(program: Command): void {
  program
    .command('serve')
    .description('serve the page on this machine')
    .option('--port <n>', `the port (default: ${String(USUAL_PORT)}, or any free one if that is taken)`, wholeNumber)
    .option('--data <dir>', 'offer this folder as one-click samples')
    .action(serve);
}
