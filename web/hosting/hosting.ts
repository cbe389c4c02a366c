import { notice } from '../shell/notices.ts';

const LONGEST_WAIT_MS = 2500;

/** Absent on plain HTTP, in some private windows and in a sandboxed frame. The page works without it. */
async function register(): Promise<ServiceWorkerRegistration | undefined> {
  try {
    return await navigator.serviceWorker.register('./service-worker.js');
  } catch {
    return undefined;
  }
}

const registering = register();

async function comesUnderControl(): Promise<boolean> {
  const registration = await registering;
  if (!registration || registration.active) return false;
  await new Promise((resolve) => {
    navigator.serviceWorker.addEventListener('controllerchange', resolve);
  });
  return true;
}

/**
 * Where the host sets no isolation headers, the service worker adds them, which takes one reload. Await this before
 * showing anything, so that the reload can't lose a dropped file.
 */
export async function isolate(): Promise<void> {
  if (crossOriginIsolated || window !== top) return;
  const tooSlow = new Promise<boolean>((resolve) => setTimeout(resolve, LONGEST_WAIT_MS, false));
  if (await Promise.race([comesUnderControl(), tooSlow])) {
    location.reload();
    await new Promise(() => undefined);
  }
}

/** Call it once the engine has loaded, so that the rest of the site doesn't compete with it for a poor connection. */
export async function keepForOffline(): Promise<void> {
  const registration = await registering;
  if (!registration) return;
  if (registration.waiting)
    notice.value = 'A newer Sulcus has been downloaded. It starts once all its tabs are closed.';
  (await navigator.serviceWorker.ready).active?.postMessage('keep');
}
