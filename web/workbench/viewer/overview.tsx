import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Processed } from '../../../wasm/api/explore.ts';
import { usePaint } from './canvas.ts';
import { shareUnder } from './gestures.ts';
import { paintOverview, type Scene } from './paint.ts';
import { useTraces } from './use-traces.ts';
import { type Span, timeAt } from './view.ts';

const COLUMNS = 600;

interface OverviewProps extends Pick<Scene, 'span' | 'info' | 'badStretches'> {
  recording: Processed;
  whole: Span;
  show: (span: Span) => void;
}

export function Overview({ recording, whole, show, ...scene }: OverviewProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const traces = useTraces(recording, whole, COLUMNS).value;
  usePaint(canvas, (surface) => paintOverview(surface, whole, { ...scene, traces }));
  const jump = (event: PointerEvent): void => {
    if (event.buttons === 0) return;
    canvas.current?.setPointerCapture(event.pointerId);
    show({ ...scene.span, start: timeAt(whole, shareUnder(event)) - scene.span.seconds / 2 });
  };
  return (
    <canvas
      ref={canvas}
      class="overview"
      role="img"
      aria-label="Overview of the whole recording"
      onPointerDown={jump}
      onPointerMove={jump}
    />
  );
}
