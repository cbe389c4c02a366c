import { attempt } from '../shell/notices.ts';
import { droppedFiles } from './dropped.ts';
import { addFiles } from './store.ts';

/** Takes files wherever they are dropped, since a browser would otherwise leave the page to show them. */
export function acceptDrops(): void {
  const highlight = (on: boolean) => document.body.classList.toggle('dragging', on);
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener('dragleave', () => highlight(false));
  addEventListener('drop', (event) => {
    const { dataTransfer } = event;
    highlight(false);
    // A part of the page may have taken the drop for itself.
    if (event.defaultPrevented || !dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    attempt(async () => {
      addFiles(await droppedFiles(dataTransfer));
    });
  });
}
