/** The largest difference between two lists, as a share of the expected one's largest value. */
export function relativeError(actual, expected) {
  if (actual.length !== expected.length) throw new Error(`${actual.length} values, but ${expected.length} expected.`);
  const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return largest(Array.from(actual, (value, at) => value - expected[at])) / largest(expected);
}

export const toSamples = (rows) => ({ data: Float32Array.from(rows.flat()), shape: [rows.length, rows[0].length] });

export const HANDS = [
  { name: 'left', events: ['left fist', 'T1'] },
  { name: 'right', events: ['right fist', 'T2'] },
];

export const explore = (steps, figures) => ({ format: 1, kind: 'explore', steps, figures });

export const blockOf = (report, id) => report.blocks.find((block) => block.id === id);
