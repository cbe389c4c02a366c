import { once } from 'node:events';
import type { RequestListener, Server } from 'node:http';
import type { AddressInfo } from 'node:net';

/** A page may use threads only if it comes with these. */
export const ISOLATION = new Map([
  ['Cross-Origin-Opener-Policy', 'same-origin'],
  ['Cross-Origin-Embedder-Policy', 'require-corp'],
]);

/** Serves on loopback only, and gives the address. Port 0 takes any free one. */
export async function listen(handler: RequestListener, port = 0): Promise<{ server: Server; url: string }> {
  // Loaded only now, since every command would otherwise wait for it.
  const { createServer } = await import('node:http');
  const server = createServer(handler).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return { server, url: `http://127.0.0.1:${String((server.address() as AddressInfo).port)}/` };
}
