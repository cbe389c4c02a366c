import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { moved, type Span, timeAt, zoomed } from './view.ts';

/** What mouse, touch and keyboard can do to the view. */
export interface Handles {
  span: Span;
  cursor: number | undefined;
  /** False while a drag marks a stretch instead. */
  dragMoves: boolean;
  show: (span: Span) => void;
  point: (time: number) => void;
  scrollChannels: (rows: number) => void;
  magnify: (larger: boolean) => void;
  /** A drag, or a click where both times are the same. */
  select: (from: number, to: number, ended: boolean) => void;
  unselect: () => void;
}

type Listeners = Pick<
  JSX.IntrinsicElements['canvas'],
  'onWheel' | 'onKeyDown' | `onPointer${'Down' | 'Move' | 'Up' | 'Cancel'}`
>;

export function shareUnder({ clientX, currentTarget }: MouseEvent): number {
  const { left, width } = (currentTarget as Element).getBoundingClientRect();
  return (clientX - left) / width;
}

const spread = ([a = 0, b = 0]: Iterable<number>): number => Math.max(0.02, Math.abs(a - b));

function keyActions(
  handles: Handles,
  shift: boolean,
  toggleSelection: (time: number) => void,
): Record<string, (() => void) | undefined> {
  const { span, show, point, cursor = timeAt(span, 0.5) } = handles;
  const sideways = (direction: number) => () =>
    shift ? point(cursor + (direction * span.seconds) / 100) : show(moved(span, direction / 5));
  const upright = (direction: number) => () =>
    shift ? handles.magnify(direction < 0) : handles.scrollChannels(4 * direction);
  return {
    ArrowLeft: sideways(-1),
    ArrowRight: sideways(1),
    ArrowUp: upright(-1),
    ArrowDown: upright(1),
    PageUp: () => show(moved(span, -1)),
    PageDown: () => show(moved(span, 1)),
    Home: () => show({ ...span, start: -Infinity }),
    End: () => show({ ...span, start: Infinity }),
    '+': () => show(zoomed(span, 0.5)),
    '=': () => show(zoomed(span, 0.5)),
    '-': () => show(zoomed(span, 2)),
    Enter: () => toggleSelection(cursor),
  };
}

export function useGestures(handles: Handles): Listeners {
  const { span, show } = handles;
  const held = useRef<{ pointers: Map<number, number>; anchor?: number }>({ pointers: new Map() }).current;
  const toggleSelection = (time: number): void => {
    handles.select(held.anchor ?? time, time, held.anchor !== undefined);
    held.anchor = held.anchor === undefined ? time : undefined;
  };
  const abandonSelection = (): void => {
    held.anchor = undefined;
    handles.unselect();
  };
  return {
    onWheel(event) {
      const sideways = event.deltaX || (event.shiftKey ? event.deltaY : 0);
      if (event.ctrlKey || event.metaKey) show(zoomed(span, Math.exp(event.deltaY / 300), shareUnder(event)));
      else if (Math.abs(sideways) >= Math.abs(event.deltaY))
        show(moved(span, sideways / event.currentTarget.clientWidth));
      // Until the traces have been clicked, the wheel still scrolls the page.
      else if (document.activeElement === event.currentTarget) handles.scrollChannels(Math.sign(event.deltaY));
      else return;
      event.preventDefault();
    },
    onKeyDown(event) {
      const action = keyActions(handles, event.shiftKey, toggleSelection)[event.key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    },
    onPointerDown(event) {
      event.currentTarget.setPointerCapture(event.pointerId);
      held.pointers.set(event.pointerId, shareUnder(event));
      abandonSelection();
      handles.point(timeAt(span, shareUnder(event)));
      if (!handles.dragMoves && held.pointers.size === 1) toggleSelection(timeAt(span, shareUnder(event)));
    },
    onPointerMove(event) {
      const [share, last] = [shareUnder(event), held.pointers.get(event.pointerId)];
      const apart = spread(held.pointers.values());
      if (last !== undefined) held.pointers.set(event.pointerId, share);
      // Fingers move one at a time, so the time under the other one stays put.
      const other = [...held.pointers].find(([id]) => id !== event.pointerId)?.[1];
      if (other !== undefined) show(zoomed(span, apart / spread(held.pointers.values()), other));
      else if (last !== undefined && handles.dragMoves) show(moved(span, last - share));
      else handles.point(timeAt(span, share));
      if (held.anchor !== undefined) handles.select(held.anchor, timeAt(span, share), false);
    },
    onPointerUp(event) {
      held.pointers.delete(event.pointerId);
      if (held.anchor !== undefined) toggleSelection(timeAt(span, shareUnder(event)));
    },
    onPointerCancel(event) {
      held.pointers.delete(event.pointerId);
      abandonSelection();
    },
  };
}
