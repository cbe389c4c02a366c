import type { Inflate, Unzlib } from 'fflate';

/** Deflate shrinks nothing by more than this. */
const HIGHEST_RATIO = 1040;
const LONGEST_STEP = 1 << 16;

/** Inflates until `limit` bytes have come out or the input ends, so a small file can't fill the memory. */
export function inflateUpTo(
  Stream: typeof Inflate | typeof Unzlib,
  input: { size: number; chunks: Iterable<Uint8Array> },
  limit: number,
): Uint8Array {
  const output = new Uint8Array(Math.min(limit, input.size * HIGHEST_RATIO));
  // A step may inflate a thousandfold, so it is short where little is wanted.
  const step = Math.min((limit >>> 4) + 512, LONGEST_STEP);
  let filled = 0;
  const stream = new Stream((part) => {
    const wanted = part.subarray(0, output.length - filled);
    output.set(wanted, filled);
    filled += wanted.length;
  });
  for (const chunk of input.chunks) {
    for (let at = 0; at < chunk.length; at += step) {
      // The stream keeps what it is given, and the chunk may be reused.
      stream.push(chunk.slice(at, at + step));
      if (filled === output.length) return output;
    }
  }
  return output.subarray(0, filled);
}
