import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useWidth } from '../../blocks/use-width.ts';
import { formatSeconds } from '../../figures/format.ts';
import type { Described } from '../use-described.ts';
import { mark, marksOf, toggled } from '../steps.ts';
import { usePaint } from './canvas.ts';
import { CursorMap } from './cursor-map.tsx';
import { useGestures } from './gestures.ts';
import { Overview } from './overview.tsx';
import { BOTTOM, paintScene, ROW, TOP } from './paint.ts';
import { type Tool, Toolbar } from './toolbar.tsx';
import { useTraces } from './use-traces.ts';
import { roundStep, type Span, timeAt, within, zoomed } from './view.ts';
import './viewer.css';

const MOST_ROWS = 20;
/** Traces are fetched this much wider than the view, so that a scroll finds them there. */
const MARGIN = 1.5;

const HINT =
  'Drag or use ← → to scroll, pinch, Ctrl-wheel or + − to zoom, and ↑ ↓ for other channels. With Shift, ← → move the cursor and ↑ ↓ change the height. Enter starts and ends a mark. A channel’s name marks it as bad.';

const toMilliseconds = (time: number): number => Number(time.toFixed(3));

function wholeOf({ info: { segments } }: Described): Span {
  const [first, last] = [segments[0], segments.at(-1)];
  return { start: first?.start ?? 0, seconds: first && last ? last.start + last.duration - first.start : 1 };
}

/** What a drag does with each tool, and the stretch that is being dragged out. */
function useMarking(path: string) {
  const [tool, onTool] = useState<Tool>('move');
  const [eventLabel, onEventLabel] = useState('event');
  const [dragged, setDragged] = useState<[number, number][]>([]);
  const { badStretches, addEvents } = marksOf(path);
  const select = (a: number, b: number, ended: boolean): void => {
    const [from, to] = [toMilliseconds(Math.min(a, b)), toMilliseconds(Math.max(a, b))];
    setDragged(ended || tool === 'event' ? [] : [[from, to]]);
    if (!ended) return;
    if (tool === 'event') mark(path, { addEvents: [...addEvents, { onset: toMilliseconds(b), label: eventLabel }] });
    else if (to > from) mark(path, { badStretches: [...badStretches, [from, to]] });
    else if (badStretches.some(([start, end]) => start <= from && from <= end)) {
      mark(path, { badStretches: badStretches.filter(([start, end]) => from < start || from > end) });
    }
  };
  return { tools: { tool, onTool, eventLabel, onEventLabel }, select, badStretches: [...badStretches, ...dragged] };
}

function ChannelNames({ path, channels }: { path: string; channels: Described['info']['channels'] }): JSX.Element {
  const { badChannels } = marksOf(path);
  return (
    <div class="channel-names" role="group" aria-label="Mark channels as bad" style={{ paddingTop: `${TOP}px` }}>
      {channels.map(({ name, bad }) => (
        <button
          key={name}
          type="button"
          title={name}
          aria-pressed={bad || badChannels.includes(name)}
          style={{ height: `${ROW}px` }}
          onClick={() => mark(path, { badChannels: toggled(badChannels, name) })}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

interface ViewerProps {
  shown: Described;
  /** Drawn behind it. */
  before?: Described;
  /** Controls beside the map. */
  children?: ComponentChildren;
}

export function Viewer({ shown, before, children }: ViewerProps): JSX.Element {
  const { info, recording } = shown;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [wanted, show] = useState<Span>({ start: 0, seconds: 10 });
  const [microvoltsPerRow, setMicrovolts] = useState(200);
  const [wantedRow, setFirstRow] = useState(0);
  const [pointed, point] = useState(NaN);
  const { tools, select, badStretches } = useMarking(recording.path);

  const whole = wholeOf(shown);
  const span = within(whole, wanted);
  const cursor = pointed >= span.start && pointed <= timeAt(span, 1) ? pointed : undefined;
  const firstRow = Math.max(0, Math.min(wantedRow, info.channels.length - MOST_ROWS));
  const channels = info.channels.slice(firstRow, firstRow + MOST_ROWS);
  const fetched = within(whole, zoomed(span, MARGIN));
  const columns = Math.round((useWidth(canvas) * fetched.seconds) / span.seconds);
  const traces = useTraces(recording, fetched, columns).value;
  const tracesBefore = useTraces(before?.recording, fetched, columns).value;

  const magnify = (larger: boolean): void => setMicrovolts(roundStep(microvoltsPerRow * (larger ? 0.39 : 1.9)));
  const scrollChannels = (rows: number): void => setFirstRow(firstRow + rows);
  const gestures = useGestures({
    span,
    cursor,
    dragMoves: tools.tool === 'move',
    show,
    point,
    scrollChannels,
    magnify,
    select,
  });
  usePaint(canvas, (surface) => {
    const namesBefore = before?.info.channels.map(({ name }) => name) ?? [];
    const rows = channels.map(({ name, bad }, at) => ({
      row: firstRow + at,
      rowBefore: namesBefore.indexOf(name),
      bad,
    }));
    paintScene(surface, { span, info, rows, microvoltsPerRow, traces, before: tracesBefore, badStretches, cursor });
  });

  return (
    <section class="viewer" aria-label="Traces">
      <Toolbar
        {...tools}
        zoom={(factor) => show(zoomed(span, factor))}
        magnify={magnify}
        turnChannels={
          info.channels.length > MOST_ROWS ? (direction) => scrollChannels(direction * MOST_ROWS) : undefined
        }
      />
      <div
        class="traces"
        data-start={span.start}
        data-seconds={span.seconds}
        data-loaded={traces?.span.start === fetched.start}
      >
        <ChannelNames path={recording.path} channels={channels} />
        <canvas
          ref={canvas}
          class={tools.tool}
          tabIndex={0}
          role="application"
          aria-label={`Traces from ${formatSeconds(span.start)} to ${formatSeconds(timeAt(span, 1))}`}
          aria-describedby="viewer-hint"
          style={{ height: `${TOP + ROW * Math.max(channels.length, 4) + BOTTOM}px` }}
          {...gestures}
        />
        <Overview {...{ recording, whole, span, info, badStretches, show }} />
      </div>
      <div class="beside-traces">
        {traces && (
          <CursorMap info={info} traces={traces} time={cursor ?? timeAt(span, 0.5)} limit={microvoltsPerRow / 2} />
        )}
        {children}
      </div>
      <p id="viewer-hint" class="muted hint">
        {HINT}
      </p>
    </section>
  );
}
