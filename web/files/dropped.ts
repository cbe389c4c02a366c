import type { LocalFile } from './local-file.ts';

export function pickedFiles(list: FileList | null): LocalFile[] {
  return Array.from(list ?? [], (file) => ({ path: file.webkitRelativePath || file.name, blob: file }));
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // Each read gives only some of them.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (some.length === 0) return entries;
    entries.push(...some);
  }
}

async function filesUnder(entry: FileSystemEntry): Promise<LocalFile[]> {
  if (entry.isDirectory) {
    const visible = (await entriesOf(entry as FileSystemDirectoryEntry)).filter(({ name }) => !name.startsWith('.'));
    return (await Promise.all(visible.map(filesUnder))).flat();
  }
  const file = entry as FileSystemFileEntry;
  return [{ path: entry.fullPath.slice(1), blob: await new Promise<File>(file.file.bind(file)) }];
}

/** Files and folders, to any depth. Call it during the drop event, after which the items are gone. */
export async function droppedFiles({ items }: DataTransfer): Promise<LocalFile[]> {
  const lists = Array.from(items, async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : file ? [{ path: file.name, blob: file }] : [];
  });
  return (await Promise.all(lists)).flat();
}
