import type { FileEntry, Reader } from '@zip.js/zip.js/lib/zip-core-reader.js';
import type { SourceFile } from '../source-file.ts';

const MOST_ENTRIES = 200_000;
const MOST_DIRECTORY_BYTES = 2 ** 27;
const LOCAL_HEADER_BYTES = 30;

export type ZipEntry = Pick<
  FileEntry,
  'filename' | 'encrypted' | 'compressionMethod' | 'crc32' | 'uncompressedSize' | 'compressedSize' | 'offset'
>;

function bytesAt(file: SourceFile, offset: number, length: number): Uint8Array {
  const bytes = new Uint8Array(Math.max(Math.min(length, file.size - offset), 0));
  file.read(offset, bytes);
  return bytes;
}

/** Reads only the archive's directory: fflate's own reader needs the whole archive in memory. */
export async function zipEntries(zip: SourceFile): Promise<ZipEntry[]> {
  const { ZipReader } = await import('@zip.js/zip.js/lib/zip-core-reader.js');
  const tooMany = new Error(`it holds more than ${String(MOST_ENTRIES)} files, which is Sulcus's limit.`);
  const source = {
    size: zip.size,
    readUint8Array(offset: number, length: number) {
      if (length > MOST_DIRECTORY_BYTES) throw tooMany;
      return Promise.resolve(bytesAt(zip, offset, length));
    },
  };
  let total = 0;
  const entries: ZipEntry[] = [];
  const listing = new ZipReader(source as Reader<never>, { filenameValidation: 'tolerant' }).getEntriesGenerator({
    onprogress(_, count) {
      total = count;
      return undefined;
    },
  });
  try {
    for await (const entry of listing) {
      if (Math.max(total, entries.length) > MOST_ENTRIES) throw tooMany;
      if (entry.directory) continue;
      const { filename, encrypted, compressionMethod, crc32, uncompressedSize, compressedSize, offset } = entry;
      entries.push({ filename, encrypted, compressionMethod, crc32, uncompressedSize, compressedSize, offset });
    }
  } catch (error) {
    throw error === tooMany ? tooMany : new Error('it is no zip file, or is cut short or damaged.');
  }
  return entries;
}

/** An entry's bytes as they lie in the archive, so that they can be read by range and without waiting. */
export function packedPart(zip: SourceFile, entry: ZipEntry): SourceFile {
  if (entry.offset + LOCAL_HEADER_BYTES > zip.size) throw new Error('its zip file is cut short.');
  const header = new DataView(bytesAt(zip, entry.offset, LOCAL_HEADER_BYTES).buffer);
  const start = entry.offset + LOCAL_HEADER_BYTES + header.getUint16(26, true) + header.getUint16(28, true);
  if (start + entry.compressedSize > zip.size) throw new Error('its zip file is cut short.');
  return {
    ...zip,
    size: entry.compressedSize,
    read(offset, into) {
      zip.read(start + offset, into);
    },
  };
}
