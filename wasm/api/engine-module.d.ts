/** An array on its way across the boundary. `type` counts as the core's ElementType does. */
export interface RawArray {
  name: string;
  type: number;
  shape: number[];
  bytes: Uint8Array<ArrayBuffer>;
}

export interface Engine {
  add(path: string, size: number, callCost: number, read: (offset: number, into: Uint8Array) => unknown): void;
  remove(path: string): void;
  request(name: string, json: string, arrays: RawArray[]): { json: Uint8Array; arrays: RawArray[] };
}

export interface EngineModule {
  Engine: new (host: object, threads: number, cacheBytes: number) => Engine;
  HEAPU8: Uint8Array;
  /** Only the build with threads has these two. */
  PThread?: { terminateAllThreads(): void };
  pthreadPoolReady?: Promise<void>;
}

export default function createModule(options?: { helperThreads: number }): Promise<EngineModule>;
