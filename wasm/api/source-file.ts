/** A file that the engine reads by range. */
export interface SourceFile {
  /** With its folders, separated by "/". */
  readonly path: string;
  readonly size: number;
  /** How many bytes could be read in the time of one more call of `read`. Ranges nearer than this are read as one. */
  readonly callCost?: number;
  /** Fills all of `into`, or throws. */
  read(offset: number, into: Uint8Array): void;
  /** Where the hash can be had without holding up the engine. */
  sha256?(): Promise<string>;
}

export function fileFromBytes(path: string, bytes: Uint8Array): SourceFile {
  return {
    path,
    size: bytes.length,
    read(offset, into) {
      into.set(bytes.subarray(offset, offset + into.length));
    },
  };
}

/** The file's bytes in order. Each chunk is good only until the next is asked for. */
export function* chunksOf(file: SourceFile, chunkBytes = 1 << 21): Generator<Uint8Array> {
  const buffer = new Uint8Array(Math.min(chunkBytes, file.size));
  for (let offset = 0; offset < file.size; offset += chunkBytes) {
    const chunk = buffer.subarray(0, Math.min(chunkBytes, file.size - offset));
    file.read(offset, chunk);
    yield chunk;
  }
}
