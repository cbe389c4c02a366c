import { categoryColours } from '../figures/colours.ts';
import { SECONDS_SHOWN, type Tape } from './tape.ts';

const MOST_CHANNELS = 8;
const [CHANNEL_HEIGHT, TARGET_HEIGHT, GAP, AXIS_HEIGHT] = [22, 46, 14, 24];

interface Frame {
  pen: CanvasRenderingContext2D;
  tape: Tape;
  /** The samples in view, and how many of them make one point of a trace. */
  from: number;
  to: number;
  step: number;
  left: number;
  right: number;
  x: (sample: number) => number;
  token: (name: string) => string;
}

function shownChannels({ info }: Tape): number[] {
  const count = Math.min(MOST_CHANNELS, info.channels.length);
  return Array.from({ length: count }, (_, index) => Math.floor(((index + 0.5) * info.channels.length) / count));
}

const targetsTop = (tape: Tape): number => shownChannels(tape).length * CHANNEL_HEIGHT + 2 * GAP;

export const replayHeight = (tape: Tape): number =>
  targetsTop(tape) + tape.info.targets.length * TARGET_HEIGHT + AXIS_HEIGHT;

function stroke(
  { pen, x }: Frame,
  points: [number, number][],
  y: (value: number) => number,
  colour: string,
  width = 1,
): void {
  pen.beginPath();
  for (const [sample, value] of points) pen.lineTo(x(sample), y(value));
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

function label({ pen, left, token }: Frame, text: string, y: number, colour = '--ink'): void {
  pen.fillStyle = token(colour);
  pen.textAlign = 'right';
  pen.fillText(text, left - 8, y, left - 8);
}

function level(frame: Frame, y: number, colour: string): void {
  stroke(
    frame,
    [
      [frame.from, y],
      [frame.to, y],
    ],
    Number,
    frame.token(colour),
  );
}

/** Each channel is scaled by its own spread in view. */
function drawChannel(frame: Frame, channel: number, middle: number): void {
  const { tape, from, to, step } = frame;
  const points = tape.trace(from, to, step, ({ samples, length }, at) => samples.data[channel * length + at]);
  const mean = points.reduce((sum, [, value]) => sum + value, 0) / points.length;
  const spread = points.reduce((sum, [, value]) => sum + Math.abs(value - mean), 0) / points.length || 1;
  stroke(
    frame,
    points,
    (value) => middle - ((value - mean) / spread) * (CHANNEL_HEIGHT / 6),
    frame.token('--muted'),
    0.7,
  );
  label(frame, tape.info.channels[channel] ?? '', middle, '--muted');
}

function drawTarget(frame: Frame, target: number, top: number, colour: string): void {
  const { pen, tape, from, to, step, x } = frame;
  const { targets, threshold } = tape.info;
  const y = (probability: number): number => top + (1 - probability) * (TARGET_HEIGHT - 10);

  pen.fillStyle = colour;
  pen.globalAlpha = 0.25;
  pen.beginPath();
  for (const [sample, on] of tape.trace(from, to, step, ({ truth }, at) => ((truth.data[at] ?? 0) >>> target) & 1)) {
    if (on) pen.rect(x(sample), top, x(sample + step) - x(sample), y(0) - top);
  }
  pen.fill();
  pen.globalAlpha = 1;

  level(frame, y(0), '--rule');
  pen.setLineDash([2, 4]);
  level(frame, y(threshold), '--edge');
  pen.setLineDash([]);
  const points = tape.trace(
    from,
    to,
    step,
    ({ probabilities }, at) => probabilities.data[at * targets.length + target],
  );
  stroke(frame, points, y, colour, 1.8);
  label(frame, targets[target] ?? '', y(0.7));
  label(frame, (points.at(-1)?.[1] ?? 0).toFixed(2), y(0.25), '--muted');

  pen.fillStyle = frame.token('--ink');
  pen.textAlign = 'center';
  for (const { start, alarms } of tape.pieces) {
    for (const alarm of alarms.filter((one) => one.target === target)) {
      const sample = start + alarm.sample;
      if (sample >= from && sample < to) pen.fillText('▼', x(sample), top + 6);
    }
  }
}

function drawTimes({ pen, tape, from, to, left, right, x, token }: Frame, y: number): void {
  const every = right - left < 500 ? 2 : 1;
  pen.fillStyle = token('--muted');
  pen.textAlign = 'center';
  for (
    let second = Math.max(0, Math.ceil(from / tape.info.rate / every) * every);
    second * tape.info.rate <= to;
    second += every
  ) {
    pen.fillText(`${second} s`, x(second * tape.info.rate), y);
  }
}

/** The EEG over each target's probability, true events and alarms, up to the sample `now`. */
export function drawReplay(canvas: HTMLCanvasElement, tape: Tape, now: number): void {
  const pen = canvas.getContext('2d');
  if (!pen) return;
  const [width, height] = [canvas.clientWidth, replayHeight(tape)];
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const style = getComputedStyle(canvas);
  const token = (name: string): string => style.getPropertyValue(name);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `12px ${token('--sans')}`;
  pen.textBaseline = 'middle';
  pen.lineJoin = 'round';

  const { targets, rate } = tape.info;
  const left = Math.min(width / 3, Math.max(40, ...targets.map((name) => pen.measureText(name).width)) + 10);
  const [right, span] = [width - 16, SECONDS_SHOWN * rate];
  const x = (sample: number): number => right - ((now - sample) / span) * (right - left);
  const frame = { pen, tape, from: now - span, to: now, step: Math.ceil(span / width / 1.5), left, right, x, token };
  const colourOf = categoryColours(targets);
  shownChannels(tape).forEach((channel, lane) => {
    drawChannel(frame, channel, GAP + (lane + 0.5) * CHANNEL_HEIGHT);
  });
  targets.forEach((name, target) => {
    drawTarget(frame, target, targetsTop(tape) + target * TARGET_HEIGHT, colourOf(name));
  });
  drawTimes(frame, height - AXIS_HEIGHT / 2 - 4);
  if (tape.length === 0) pen.fillText('Press Play to start.', (left + right) / 2, targetsTop(tape) / 2);
}
