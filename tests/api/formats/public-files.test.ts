import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { describeRecording, filesAt } from '../../../wasm/api/node.ts';
import { hasRealData, realData } from '../../support/data.ts';
import { session } from './open-files.ts';

const expected = hasRealData ? JSON.parse(readFileSync(realData('formats', 'expected.json'), 'utf8')) : { none: {} };

describe.skipIf(!hasRealData)('public files agree with other readers', () => {
  test.each(Object.entries(expected))('%s', async (path, { channels, events = [] }) => {
    if (session.files.length === 0) await session.add(filesAt(realData('formats')));
    const info = describeRecording(session, `formats/${path}`, { stats: true });
    for (const { index, sampleRate, samples, mean, sd } of channels) {
      expect(info.channels[index]).toMatchObject({ sampleRate, samples });
      expect(Math.abs(info.channels[index].mean - mean)).toBeLessThan(1e-6 * (sd + 1));
      expect(Math.abs(info.channels[index].sd - sd)).toBeLessThan(1e-6 * (sd + 1));
    }
    const last = info.events.slice(info.events.length - events.length);
    expect(last).toMatchObject(events.map((event) => ({ ...event, onset: expect.closeTo(event.onset, 5) })));
  });
});
