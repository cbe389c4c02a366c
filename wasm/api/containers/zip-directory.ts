import type { SourceFile } from '../source-file.ts';

const MOST_ENTRIES = 200_000;
const MOST_DIRECTORY_BYTES = 2 ** 27;
const END_SIGNATURE = 0x06054b50;
const END64_LOCATOR_SIGNATURE = 0x07064b50;
const ENTRY_SIGNATURE = 0x02014b50;
const END_BYTES = 22;
const LOCATOR_BYTES = 20;
const LONGEST_COMMENT = 0xffff;
const SEE_ZIP64 = 0xffffffff;

export interface ZipEntry {
  name: string;
  encrypted: boolean;
  method: number;
  crc: number;
  size: number;
  packedSize: number;
  headerOffset: number;
}

function viewOf(file: SourceFile, offset: number, length: number): DataView {
  if (offset + length > file.size) throw new Error('it is cut short.');
  const bytes = new Uint8Array(length);
  file.read(offset, bytes);
  return new DataView(bytes.buffer);
}

function findDirectory(zip: SourceFile): { offset: number; length: number } {
  const tailBytes = Math.min(zip.size, LOCATOR_BYTES + END_BYTES + LONGEST_COMMENT);
  const tail = viewOf(zip, zip.size - tailBytes, tailBytes);
  let end = tailBytes - END_BYTES;
  while (end >= 0 && tail.getUint32(end, true) !== END_SIGNATURE) end--;
  if (end < 0) throw new Error('it is no zip file, or is cut short.');
  if (end < LOCATOR_BYTES || tail.getUint32(end - LOCATOR_BYTES, true) !== END64_LOCATOR_SIGNATURE) {
    return { length: tail.getUint32(end + 12, true), offset: tail.getUint32(end + 16, true) };
  }
  const end64 = viewOf(zip, Number(tail.getBigUint64(end - LOCATOR_BYTES + 8, true)), 56);
  return { length: Number(end64.getBigUint64(40, true)), offset: Number(end64.getBigUint64(48, true)) };
}

/** Numbers that don't fit into 32 bits stand in the extra field 1, in this order. */
function widen(entry: ZipEntry, extra: DataView): ZipEntry {
  for (let at = 0; at + 4 <= extra.byteLength; at += 4 + extra.getUint16(at + 2, true)) {
    if (extra.getUint16(at, true) !== 1) continue;
    const wide = (['size', 'packedSize', 'headerOffset'] as const).filter((key) => entry[key] === SEE_ZIP64);
    for (const [index, key] of wide.entries()) entry[key] = Number(extra.getBigUint64(at + 4 + 8 * index, true));
  }
  return entry;
}

/** Reads only the archive's directory: fflate's own reader needs the whole archive in memory. */
export function zipEntries(zip: SourceFile): ZipEntry[] {
  const { offset, length } = findDirectory(zip);
  const tooMany = new Error(`it holds more than ${String(MOST_ENTRIES)} files, which is Sulcus's limit.`);
  if (length > MOST_DIRECTORY_BYTES) throw tooMany;
  const directory = viewOf(zip, offset, length);
  const names = new TextDecoder();
  const entries: ZipEntry[] = [];
  for (let at = 0; at < length;) {
    if (entries.length === MOST_ENTRIES) throw tooMany;
    if (directory.getUint32(at, true) !== ENTRY_SIGNATURE) throw new Error('its list of files is damaged.');
    const nameBytes = directory.getUint16(at + 28, true);
    const extraBytes = directory.getUint16(at + 30, true);
    const entry = {
      name: names.decode(new Uint8Array(directory.buffer, at + 46, nameBytes)).replaceAll('\\', '/'),
      encrypted: (directory.getUint16(at + 8, true) & 1) === 1,
      method: directory.getUint16(at + 10, true),
      crc: directory.getUint32(at + 16, true),
      packedSize: directory.getUint32(at + 20, true),
      size: directory.getUint32(at + 24, true),
      headerOffset: directory.getUint32(at + 42, true),
    };
    entries.push(widen(entry, new DataView(directory.buffer, at + 46 + nameBytes, extraBytes)));
    at += 46 + nameBytes + extraBytes + directory.getUint16(at + 32, true);
  }
  return entries.filter(({ name }) => !name.endsWith('/'));
}

/** An entry's bytes as they lie in the archive. */
export function packedPart(zip: SourceFile, entry: ZipEntry): SourceFile {
  const header = viewOf(zip, entry.headerOffset, 30);
  const start = entry.headerOffset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
  if (start + entry.packedSize > zip.size) throw new Error('its zip file is cut short.');
  return {
    ...zip,
    size: entry.packedSize,
    read(offset, into) {
      zip.read(start + offset, into);
    },
  };
}
