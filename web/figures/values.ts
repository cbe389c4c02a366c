import type { Value } from '../../wasm/api/report.ts';

export const distinct = <T>(values: T[]): T[] => [...new Set(values)];

/** The least and the greatest, without those that are missing. */
export function extent(lists: Value[][]): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const list of lists) {
    for (const value of list) {
      low = Math.min(low, value ?? low);
      high = Math.max(high, value ?? high);
    }
  }
  return low <= high ? [low, high] : [0, 1];
}
