import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useWidth } from '../../blocks/use-width.ts';
import { formatSeconds } from '../../figures/format.ts';
import { toggled } from '../../forms/chips.tsx';
import type { Described } from '../use-described.ts';
import { mark, marksOf } from '../marks.ts';
import { usePaint } from './canvas.ts';
import { CursorMap } from './cursor-map.tsx';
import { useGestures } from './gestures.ts';
import { Hints } from './hints.tsx';
import { Overview } from './overview.tsx';
import { BOTTOM, paintScene, TOP } from './paint.ts';
import { type Tool, Toolbar } from './toolbar.tsx';
import { TraceSheet } from './trace-sheet.ts';
import { useRowScale } from './use-row-scale.ts';
import { useTraces } from './use-traces.ts';
import { fetchedFor, type Span, timeAt, within, zoomed } from './view.ts';
import './viewer.css';

const MOST_ROWS = 20;

/** In pixels: a few channels get taller rows. */
const rowHeightFor = (rows: number): number => Math.min(80, Math.floor(480 / rows));

/** In whole pixels, since a canvas that starts between two would blur. */
const namesWidth = ({ info }: Described): number =>
  Math.min(120, Math.max(48, 14 + 7 * Math.max(...info.channels.map(({ name }) => name.length))));

const toMilliseconds = (time: number): number => Number(time.toFixed(3));

function wholeOf({ info: { segments } }: Described): Span {
  const [first, last] = [segments[0], segments.at(-1)];
  return { start: first?.start ?? 0, seconds: first && last ? last.start + last.duration - first.start : 1 };
}

/** What a drag does with each tool, and the stretch that is being dragged out. */
function useMarking({ path, glance }: Described['recording']) {
  const [chosen, choose] = useState<Tool>('move');
  // A gap that is still to be found would move the samples away from a mark.
  const tool = glance ? 'move' : chosen;
  const [eventLabel, onEventLabel] = useState('event');
  const [dragged, setDragged] = useState<[number, number][]>([]);
  const { badStretches, addEvents } = marksOf(path);
  const select = (a: number, b: number, ended: boolean): void => {
    const [from, to] = [toMilliseconds(Math.min(a, b)), toMilliseconds(Math.max(a, b))];
    setDragged(ended || tool === 'event' ? [] : [[from, to]]);
    if (!ended) return;
    if (tool === 'event')
      mark(path, { addEvents: [...addEvents, { onset: toMilliseconds(b), label: eventLabel.trim() || 'event' }] });
    else if (to > from) mark(path, { badStretches: [...badStretches, [from, to]] });
    else if (badStretches.some(([start, end]) => start <= from && from <= end)) {
      mark(path, { badStretches: badStretches.filter(([start, end]) => from < start || from > end) });
    }
  };
  return {
    tools: { tool, onTool: glance ? undefined : choose, eventLabel, onEventLabel },
    select,
    unselect: () => setDragged([]),
    badStretches: [...badStretches, ...dragged],
  };
}

function ChannelNames({
  recording,
  channels,
}: {
  recording: Described['recording'];
  channels: Described['info']['channels'];
}): JSX.Element {
  const { path, steps } = recording;
  const { badChannels } = marksOf(path, steps);
  return (
    <div class="channel-names" role="group" aria-label="Mark channels as bad" style={{ paddingTop: `${TOP}px` }}>
      {channels.map(({ name, bad }) => (
        <button
          key={name}
          type="button"
          title={name}
          aria-pressed={bad || badChannels.includes(name)}
          style={{ height: `${rowHeightFor(channels.length)}px` }}
          onClick={() => mark(path, { badChannels: toggled(badChannels, name) }, steps)}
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
  /** Scrolled into view whenever it changes. */
  wantedChannel?: string;
  /** Controls beside the map. */
  children?: ComponentChildren;
}

export function Viewer({ shown, before, wantedChannel, children }: ViewerProps): JSX.Element {
  const { info, recording } = shown;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [wanted, show] = useState<Span>({ start: 0, seconds: 10 });
  const [wantedRow, setFirstRow] = useState(0);
  const [pointed, point] = useState(NaN);
  const { tools, select, unselect, badStretches } = useMarking(recording);

  const whole = wholeOf(shown);
  const span = within(whole, wanted);
  const cursor = pointed >= span.start && pointed <= timeAt(span, 1) ? pointed : undefined;
  const firstRow = Math.max(0, Math.min(wantedRow, info.channels.length - MOST_ROWS));
  const channels = info.channels.slice(firstRow, firstRow + MOST_ROWS);
  const rowHeight = rowHeightFor(channels.length);
  const { span: fetched, columns } = fetchedFor(span, Math.round(useWidth(canvas) * devicePixelRatio));
  const traces = useTraces(recording, fetched, columns).value;
  const tracesBefore = useTraces(before?.recording, fetched, columns).value;
  const { rowScale, magnify } = useRowScale(shown, traces);

  useEffect(() => {
    const row = info.channels.findIndex(({ name }) => name === wantedChannel);
    if (row >= 0) setFirstRow(row - 2);
  }, [wantedChannel]);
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
    unselect,
  });
  const [sheets] = useState((): [TraceSheet, TraceSheet] => [new TraceSheet(), new TraceSheet()]);
  usePaint(canvas, (surface) => {
    const namesBefore = before?.info.channels.map(({ name }) => name) ?? [];
    const rows = channels.map(({ name, bad }, at) => ({
      row: firstRow + at,
      rowBefore: namesBefore.indexOf(name),
      bad,
    }));
    paintScene(
      surface,
      { span, info, rows, rowHeight, rowScale, traces, before: tracesBefore, badStretches, cursor },
      sheets,
    );
  });

  return (
    <section class="viewer" aria-label="Traces">
      <Toolbar
        {...tools}
        zoom={(factor) => show(zoomed(span, factor))}
        magnify={magnify}
        channels={
          info.channels.length > MOST_ROWS
            ? {
                text: `${firstRow + 1}–${firstRow + MOST_ROWS} of ${info.channels.length}`,
                turn: (direction) => scrollChannels(direction * MOST_ROWS),
              }
            : undefined
        }
      />
      <div
        class="traces"
        style={{ gridTemplateColumns: `${namesWidth(shown)}px minmax(0, 1fr)` }}
        data-start={span.start}
        data-seconds={span.seconds}
        data-loaded={traces?.span.start === fetched.start && traces.recording === recording}
      >
        <ChannelNames recording={recording} channels={channels} />
        <canvas
          ref={canvas}
          class={tools.tool}
          tabIndex={0}
          role="application"
          aria-label={`Traces from ${formatSeconds(span.start)} to ${formatSeconds(timeAt(span, 1))}`}
          aria-describedby="viewer-hint"
          style={{ height: `${TOP + rowHeight * Math.max(channels.length, 2) + BOTTOM}px` }}
          {...gestures}
        />
        <Overview {...{ recording, whole, span, info, badStretches, show }} />
        <Hints tool={tools.tool} />
      </div>
      <div class="beside-traces">
        {traces && <CursorMap info={info} traces={traces} time={cursor ?? timeAt(span, 0.5)} limit={rowScale / 2} />}
        {children}
      </div>
    </section>
  );
}
