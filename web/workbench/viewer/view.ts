/** A span of the recording, in seconds. */
export interface Span {
  start: number;
  seconds: number;
}

const SHORTEST_SECONDS = 0.05;

export const timeAt = ({ start, seconds }: Span, share: number): number => start + share * seconds;

export const shareOf = ({ start, seconds }: Span, time: number): number => (time - start) / seconds;

export function within(whole: Span, wanted: Span): Span {
  const seconds = Math.min(Math.max(wanted.seconds, SHORTEST_SECONDS), whole.seconds);
  return { seconds, start: Math.min(Math.max(wanted.start, whole.start), timeAt(whole, 1) - seconds) };
}

export const moved = (span: Span, share: number): Span => ({ ...span, start: timeAt(span, share) });

/** The time at `share` of the width stays where it is. */
export function zoomed(span: Span, factor: number, share = 0.5): Span {
  const seconds = span.seconds * factor;
  return { seconds, start: timeAt(span, share) - share * seconds };
}

/** The next of 1, 2, 5, 10, … */
export function roundStep(least: number): number {
  const decade = 10 ** Math.floor(Math.log10(least));
  return decade * ([1, 2, 5].find((step) => step * decade >= least * 0.999) ?? 10);
}

/**
 * The span to fetch for a view of `width` pixels, with a column for each pixel. It is wider than the view and moves in
 * jumps of whole columns, so that a scroll finds its traces there and seldom has to ask.
 */
export function fetchedFor(span: Span, width: number): { span: Span; columns: number } {
  const [pixel, jump] = [span.seconds / width, Math.ceil(width / 4)];
  const start = (Math.floor(span.start / (jump * pixel)) - 1) * jump * pixel;
  return width > 0 ? { span: { start, seconds: 7 * jump * pixel }, columns: 7 * jump } : { span, columns: 0 };
}

export function clockTime(time: number, step: number): string {
  const decimals = Math.max(0, Math.ceil(-Math.log10(step)));
  if (time < 600) return `${time.toFixed(decimals)} s`;
  const milliseconds = Math.round(1000 * time);
  const rest = new Date(milliseconds).toISOString().slice(13, decimals > 0 ? 20 + decimals : 19);
  return `${Math.floor(milliseconds / 3_600_000)}${rest}`;
}
