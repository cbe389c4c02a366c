// Keeps the site for use offline, and adds the headers that threads need where the host can't.

interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}
interface Fetching extends Lasting {
  request: Request;
  respondWith(response: Promise<Response>): void;
}
/** TypeScript can't have the types of a page and of a service worker in one project. */
declare const self: {
  __WB_MANIFEST: { url: string; revision: string | null }[];
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  addEventListener(type: 'fetch', listener: (event: Fetching) => void): void;
  addEventListener(type: 'install' | 'activate' | 'message', listener: (event: Lasting) => void): void;
};

const { scope } = self.registration;
const manifest = self.__WB_MANIFEST;
const siteFiles = manifest.map(({ url }) => scope + url);
const HOME = `${scope}index.html`;

// Every other file has its hash in its name, and index.html leads to them all, so its revision is the site's.
const CACHE_PREFIX = `sulcus ${scope} `;
const CACHE_NAME = CACHE_PREFIX + (manifest.find(({ url }) => url === 'index.html')?.revision ?? '');

/** All or nothing, so the cache never holds a page without its parts. */
async function keepSite(): Promise<void> {
  const cache = await caches.open(CACHE_NAME);
  if (await cache.match(HOME)) return;
  await cache.addAll(siteFiles.map((url) => new Request(url, { cache: url === HOME ? 'reload' : 'default' })));
}

async function forgetOtherVersions(): Promise<void> {
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME);
  await Promise.all(names.map((name) => caches.delete(name)));
}

async function fetchAndKeep(event: Fetching, cache: Cache): Promise<Response> {
  const response = await fetch(event.request);
  if (response.status === 200 && !response.headers.get('Cache-Control')?.includes('no-store')) {
    // Full storage costs only the copy.
    event.waitUntil(cache.put(event.request, response.clone()).catch(() => undefined));
  }
  return response;
}

async function responseFor(event: Fetching): Promise<Response> {
  const cache = await caches.open(CACHE_NAME);
  const url = event.request.url.replace(/[?#].*/s, '');
  if (url === scope || url === HOME) return (await cache.match(HOME)) ?? fetch(event.request);
  const kept = await cache.match(url, { ignoreVary: true });
  if (url.startsWith(`${scope}assets/`)) return kept ?? fetchAndKeep(event, cache);
  // Lessons and samples change without a new version of the site.
  return fetchAndKeep(event, cache).catch(() => kept ?? Response.error());
}

function isolated(response: Response): Response {
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  headers.set('Cross-Origin-Opener-Policy', 'same-origin');
  headers.set('Cross-Origin-Embedder-Policy', 'require-corp');
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

// An update is whole before it counts as installed, and takes over once the old version's tabs are closed. The first
// version installs at once, since the page is waiting for its headers, and keeps the site when the page says so.
self.addEventListener('install', (event) => {
  if (self.registration.active) event.waitUntil(keepSite());
});
self.addEventListener('message', (event) => {
  event.waitUntil(keepSite());
});
self.addEventListener('activate', (event) => {
  event.waitUntil(Promise.all([forgetOtherVersions(), self.clients.claim()]));
});
self.addEventListener('fetch', (event) => {
  const path = event.request.url.replace(/[?#].*/s, '');
  const isOurs =
    path === scope ||
    siteFiles.includes(path) ||
    ['assets/', 'lessons/', 'samples/'].some((folder) => path.startsWith(scope + folder));
  if (isOurs && event.request.method === 'GET') event.respondWith(responseFor(event).then(isolated));
});

export {};
