import type { DetectorInfo, Passage } from '../../wasm/api/detector.ts';

export const SECONDS_SHOWN = 10;

export interface Piece extends Passage {
  /** Its first sample, counted from the start of the replay. */
  start: number;
  length: number;
}

/** The last seconds of a replay. */
export class Tape {
  pieces: Piece[] = [];
  /** The samples that the model has answered. */
  length = 0;

  constructor(readonly info: DetectorInfo) {}

  add(passage: Passage): void {
    const length = passage.truth.data.length;
    const oldest = this.length - 2 * SECONDS_SHOWN * this.info.rate;
    this.pieces = [
      ...this.pieces.filter((piece) => piece.start + piece.length > oldest),
      { ...passage, start: this.length, length },
    ];
    this.length += length;
  }

  /** Every `step`th sample in [from, to), as its number and what `read` finds for it. */
  trace(
    from: number,
    to: number,
    step: number,
    read: (piece: Piece, at: number) => number | undefined,
  ): [number, number][] {
    const points: [number, number][] = [];
    for (const piece of this.pieces) {
      const end = Math.min(to, piece.start + piece.length);
      for (let sample = Math.ceil(Math.max(from, piece.start) / step) * step; sample < end; sample += step) {
        points.push([sample, read(piece, sample - piece.start) ?? 0]);
      }
    }
    return points;
  }
}
