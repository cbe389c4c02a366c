import { useLayoutEffect, useRef } from 'preact/hooks';
import { attempt } from '../shell/notices.ts';
import type { LocalFile } from './local-file.ts';
import { files } from './store.ts';

/** Acts on the files that are opened while this page is shown. */
export function useNewFiles(act: (added: LocalFile[]) => Promise<void>): void {
  const open = files.value;
  const known = useRef(new Set(open));
  useLayoutEffect(() => {
    const added = open.filter((file) => !known.current.has(file));
    known.current = new Set(open);
    if (added.length > 0) attempt(() => act(added));
  }, [open]);
}
