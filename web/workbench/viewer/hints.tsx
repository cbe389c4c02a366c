import type { JSX } from 'preact';
import type { Tool } from './toolbar.tsx';

const HINTS: Record<Tool, string> = {
  move: 'Drag to scroll, and pinch or Ctrl-wheel to zoom. Click a channel’s name to mark it as bad.',
  stretch: 'Drag over a stretch to mark it as bad. Click a marked one to clear it.',
  event: 'Click where the event happened.',
};

const KEYS = {
  '← →': 'scroll; Page Up, Page Down, Home and End go further',
  '+ −': 'zoom',
  '↑ ↓': 'other channels',
  'Shift ← →': 'move the cursor',
  'Shift ↑ ↓': 'taller or flatter traces',
  Enter: 'start and end a mark at the cursor',
  'Ctrl Z': 'undo; with Shift, redo',
};

export function Hints({ tool }: { tool: Tool }): JSX.Element {
  return (
    <div class="hints">
      <p id="viewer-hint">{HINTS[tool]}</p>
      <details>
        <summary>Keys</summary>
        <dl>
          {Object.entries(KEYS).flatMap(([keys, effect]) => [
            <dt key={keys}>{keys}</dt>,
            <dd key={effect}>{effect}</dd>,
          ])}
        </dl>
      </details>
    </div>
  );
}
