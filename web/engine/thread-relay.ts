// In Firefox, `new Worker` now and then never returns if a worker calls it. So there the page starts the engine's
// threads, and passes their few messages on.

interface ThreadOrder {
  threadScript: string;
  options?: WorkerOptions;
  port: MessagePort;
}

/** In the engine's worker, before the engine is loaded. */
export function borrowThreads(): void {
  if (!navigator.userAgent.includes('Firefox/')) return;
  function RelayedWorker(script: URL | string, options?: WorkerOptions): MessagePort {
    const { port1, port2: port } = new MessageChannel();
    postMessage({ threadScript: String(script), options, port } satisfies ThreadOrder, { transfer: [port] });
    return Object.assign(port1, { terminate: () => port1.close() });
  }
  Object.assign(globalThis, { Worker: RelayedWorker });
}

/** In the page. Gives the function that ends the worker and its threads. */
export function lendThreads(worker: Worker): () => void {
  const all = [worker];
  worker.addEventListener('message', ({ data }: MessageEvent<ThreadOrder | object>) => {
    if (!('threadScript' in data)) return;
    const { threadScript, options, port } = data;
    const thread = new Worker(threadScript, options);
    thread.onmessage = (event) => port.postMessage(event.data);
    port.onmessage = (event) => thread.postMessage(event.data);
    thread.onerror = () => worker.dispatchEvent(new Event('error'));
    all.push(thread);
  });
  return () => all.forEach((one) => one.terminate());
}
