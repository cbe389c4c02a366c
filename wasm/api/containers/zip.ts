import { Inflate } from 'fflate';
import { createCRC32, type IHasher } from 'hash-wasm';
import { chunksOf, type SourceFile } from '../source-file.ts';
import { inflateUpTo } from './inflate.ts';
import { packedPart, type ZipEntry, zipEntries } from './zip-directory.ts';

const STORED = 0;
const DEFLATED = 8;
const MOST_INFLATED_BYTES = 1536 * 2 ** 20;
const KEPT_BYTES = 128 * 2 ** 20;
/** Telling a file's format takes no more than this. */
const START_BYTES = 2 ** 18;

/** Deflate can't be read by range, so the entries that were read last stay inflated. */
class InflatedEntries {
  readonly #oldestFirst = new Map<ZipEntry, Uint8Array>();

  constructor(private readonly crc: IHasher) {}

  /** At least its first `needed` bytes. */
  bytesOf(entry: ZipEntry, packed: SourceFile, needed: number): Uint8Array {
    const kept = this.#oldestFirst.get(entry);
    if (!kept && needed <= START_BYTES && needed < entry.uncompressedSize) return inflate(packed, needed, 1 << 14);
    const bytes = kept ?? this.#inflateAll(entry, packed);
    this.#oldestFirst.delete(entry);
    if (!kept) this.#makeRoom(bytes.length);
    this.#oldestFirst.set(entry, bytes);
    return bytes;
  }

  #inflateAll(entry: ZipEntry, packed: SourceFile): Uint8Array {
    const bytes = inflate(packed, entry.uncompressedSize, 1 << 21);
    if (parseInt(this.crc.init().update(bytes).digest(), 16) !== entry.crc32)
      throw new Error('it is damaged in its zip file.');
    return bytes;
  }

  #makeRoom(needed: number): void {
    let total = [...this.#oldestFirst.values()].reduce((sum, bytes) => sum + bytes.length, needed);
    for (const [entry, bytes] of this.#oldestFirst) {
      if (total <= KEPT_BYTES) return;
      this.#oldestFirst.delete(entry);
      total -= bytes.length;
    }
  }
}

function inflate(packed: SourceFile, size: number, chunkBytes: number): Uint8Array {
  const bytes = inflateUpTo(Inflate, { size: packed.size, chunks: chunksOf(packed, chunkBytes) }, size);
  if (bytes.length < size) throw new Error('it is damaged in its zip file.');
  return bytes;
}

function refusal({
  encrypted,
  compressionMethod: method,
  uncompressedSize: size,
  compressedSize,
}: ZipEntry): string | undefined {
  if (encrypted) return 'it is locked with a password. Unpack the zip file first.';
  if (method === STORED) return size === compressedSize ? undefined : 'it is damaged in its zip file.';
  if (method !== DEFLATED) return 'it is packed by a method other than Deflate. Unpack the zip file first.';
  if (size <= MOST_INFLATED_BYTES) return undefined;
  return `it inflates to more than ${String(MOST_INFLATED_BYTES)} bytes, which is Sulcus's limit. Unpack the zip file first.`;
}

/** The files in "data.zip", as if it had been unpacked into the folder "data". They are read when they are needed. */
export async function filesInZip(zip: SourceFile): Promise<SourceFile[]> {
  const inflated = new InflatedEntries(await createCRC32());
  return (await zipEntries(zip)).map((entry) => {
    let packed: SourceFile | undefined;
    return {
      ...zip,
      sha256: undefined,
      path: `${zip.path.slice(0, -'.zip'.length)}/${entry.filename.replaceAll('\\', '/')}`,
      size: entry.uncompressedSize,
      read(offset, into) {
        const reason = refusal(entry);
        if (reason) throw new Error(reason);
        packed ??= packedPart(zip, entry);
        const end = offset + into.length;
        if (entry.compressionMethod === STORED) packed.read(offset, into);
        else into.set(inflated.bytesOf(entry, packed, end).subarray(offset, end));
      },
    };
  });
}
