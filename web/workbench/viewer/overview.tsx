import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Processed } from '../../../wasm/api/explore.ts';
import { useWidth } from '../../blocks/use-width.ts';
import { usePaint } from './canvas.ts';
import { shareUnder } from './gestures.ts';
import { paintOverview, type Scene } from './paint.ts';
import { useTraces } from './use-traces.ts';
import { shareOf, type Span, timeAt } from './view.ts';

interface OverviewProps extends Pick<Scene, 'span' | 'info' | 'badStretches'> {
  recording: Processed;
  whole: Span;
  show: (span: Span) => void;
}

export function Overview({ recording, whole, span, show, info, badStretches }: OverviewProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const width = useWidth(canvas);
  // It takes a pass through the file, which would hold up the search for events.
  const traces = useTraces(recording.glance ? undefined : recording, whole, width).value;
  usePaint(canvas, (surface) => paintOverview(surface, whole, { info, badStretches, traces }), [
    info,
    badStretches.join(),
    traces,
  ]);
  const jump = (event: PointerEvent): void => {
    if (event.buttons === 0) return;
    canvas.current?.setPointerCapture(event.pointerId);
    show({ ...span, start: timeAt(whole, shareUnder(event)) - span.seconds / 2 });
  };
  const frame = { left: `${100 * shareOf(whole, span.start)}%`, width: `${(100 * span.seconds) / whole.seconds}%` };
  return (
    <div class="overview">
      <canvas
        ref={canvas}
        role="img"
        aria-label="Overview of the whole recording"
        onPointerDown={jump}
        onPointerMove={jump}
      />
      <div class="on-view" style={frame} />
    </div>
  );
}
