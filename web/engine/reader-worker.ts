export interface ReadOrder {
  range: Blob;
  /** Both are shared with the engine's worker, which sleeps until `outcome` is 1, or -1 for a failure. */
  into: Uint8Array;
  outcome: Int32Array;
}

/** Each read takes it and hands it back, so that reading makes no garbage. */
let buffer: ArrayBuffer | undefined;
/** Held here, so that it is not collected while a read is pending. */
let reader: ReadableStreamBYOBReader;

async function read({ range, into }: ReadOrder): Promise<void> {
  reader = range.stream().getReader({ mode: 'byob' });
  for (let filled = 0; filled < range.size;) {
    const { value, done } = await reader.read(new Uint8Array(buffer?.byteLength ? buffer : new ArrayBuffer(2 ** 21)));
    if (done) throw new Error('The file ended early.');
    into.set(value, filled);
    filled += value.length;
    ({ buffer } = value);
  }
}

function report({ outcome }: ReadOrder, value: number): void {
  Atomics.store(outcome, 0, value);
  Atomics.notify(outcome, 0);
}

function obey({ data }: MessageEvent<ReadOrder>): void {
  read(data).then(
    () => {
      report(data, 1);
    },
    () => {
      report(data, -1);
    },
  );
}

onmessage = () => {
  onmessage = obey;
  postMessage('ready');
};
