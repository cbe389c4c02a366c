import { fileFromBytes } from '../../wasm/api/node.ts';
import { edfHeader } from '../api/formats/make-files.ts';

/** Numbers in [0, 1) from a seed (mulberry32). */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

const NOTE_BYTES = 256;

/**
 * An EDF+ file of white noise, with a cue "left" or "right" every `spacing` seconds, half of each, in random order
 * or in streaks.
 * `gain(channel, cue)` scales the noise from a cue until the next. A channel's noise depends on its name, not its place.
 */
export function noiseRecording(
  path,
  { seed = 1, names = ['C3', 'C4'], rate = 64, trials = 40, spacing = 2, streak = 1, gain = () => 1 } = {},
) {
  const draw = seeded(seed);
  const cues = Array.from({ length: trials / streak }, (_, index) => ({
    label: index % 2 ? 'left' : 'right',
    order: draw(),
    luck: draw(),
  }))
    .sort((a, b) => a.order - b.order)
    .flatMap((cue) => Array(streak).fill(cue))
    .map((cue, index) => ({ ...cue, onset: (index + 1) * spacing }));
  const seconds = Math.ceil((trials + 1) * spacing) + 4;
  const channels = names.map((name) => name.toUpperCase());
  const noises = channels.map((name) => seeded(seed * 7919 + 104729 * parseInt(name, 36)));
  const signals = [
    ...names.map((label) => ({ label, samples: rate })),
    { lists: [], unit: '', samples: NOTE_BYTES / 2 },
  ];
  const parts = [edfHeader(signals, seconds)];
  for (let second = 0; second < seconds; second++) {
    channels.forEach((name, channel) => {
      const sample = (_, at) => {
        const cue = cues[Math.floor((second + at / rate) / spacing) - 1];
        return 400 * (noises[channel]() - 0.5) * (cue ? gain(name, cue) : 1);
      };
      parts.push(Buffer.from(Int16Array.from({ length: rate }, sample).buffer));
    });
    const notes = cues
      .filter(({ onset }) => Math.floor(onset) === second)
      .map((cue) => `+${cue.onset}\x14${cue.label}\x14\0`);
    parts.push(Buffer.from(`+${second}\x14\x14\0${notes.join('')}`.padEnd(NOTE_BYTES, '\0')));
  }
  return fileFromBytes(path, Buffer.concat(parts));
}

/** Makes the noise louder on the side of the cued hand. */
export const lateral = (channel, cue) => (channel === (cue.label === 'left' ? 'C3' : 'C4') ? 1.3 : 1);

/** A recipe for `noiseRecording`s. */
export const decoding = (settings = {}, window = [0, 1]) => ({
  format: 1,
  kind: 'decode',
  steps: [{ type: 'epochs', classes: [{ name: 'left' }, { name: 'right' }], window }],
  features: { type: 'band-power', log: true },
  transforms: ['standardise'],
  ...settings,
});
