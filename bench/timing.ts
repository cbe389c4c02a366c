export interface Timed<Result> {
  seconds: number;
  result: Result;
}

const WARM_UP_SECONDS = 0.3;
/** Large arrays take their first pages slowly in a virtual machine, so a job gets this many runs if they fit in the time. */
const WARM_UP = { runs: 10, seconds: 1.5 };
const SAMPLING_SECONDS = 0.7;
const FEWEST_SAMPLES = 3;
/** Warming up changes nothing for a run this long, and repeating it would take too long. */
const LONG_SECONDS = 4;

export async function timed<Result>(work: () => Result | Promise<Result>): Promise<Timed<Result>> {
  const start = performance.now();
  const result = await work();
  return { seconds: (performance.now() - start) / 1000, result };
}

/** The median time, and the first result. Both sides are measured by this one rule. With `startsUp`, the first call launches a browser. */
export async function median<Result>(
  once: (first: boolean) => Promise<Timed<Result>>,
  startsUp = false,
): Promise<Timed<Result>> {
  const first = await once(true);
  if (first.seconds > LONG_SECONDS && !startsUp) return first;
  const repeatFor = async (seconds: number, fewest: number): Promise<number[]> => {
    const samples: number[] = [];
    const end = performance.now() + 1000 * seconds;
    const enough = (): boolean =>
      (samples[0] ?? 0) > LONG_SECONDS || (samples.length >= fewest && performance.now() >= end);
    while (!enough()) samples.push((await once(false)).seconds);
    return samples.sort((a, b) => a - b);
  };
  await repeatFor(WARM_UP_SECONDS - first.seconds, Math.min(WARM_UP.runs, Math.floor(WARM_UP.seconds / first.seconds)));
  const samples = await repeatFor(SAMPLING_SECONDS, FEWEST_SAMPLES);
  return { seconds: samples[samples.length >> 1] ?? NaN, result: first.result };
}
