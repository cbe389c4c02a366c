import { describe, expect, test } from 'vitest';
import { hasPeers, python } from '../../support/python.ts';
import { mat, ramp } from './make-files.ts';
import { list, open } from './open-files.ts';

/** Three trials of 400 samples, whose values count through the array in C's order. */
function expectSubject({ names, channels, segments, values, identity }) {
  expect([names[0], names[31], identity.subject]).toEqual(['Fp1', 'O2', '7']);
  expect(channels.filter(({ type }) => type === 'eeg')).toHaveLength(32);
  expect(segments[1]).toEqual({
    start: 3.125,
    duration: 3.125,
    leadIn: 3,
    ratings: { valence: 4, arousal: 5, dominance: 6, liking: 7 },
  });
  expect(values('AF3', { first: 398, count: 4 })).toEqual([798, 799, 16400, 16401]);
  expect(values('F3', { first: 805, count: 2 })).toEqual([32805, 32806]);
}

test.skipIf(!hasPeers)("Python's pickles of every protocol, type and order read alike", async () => {
  for (const content of Object.values(python('pickles.py'))) {
    expectSubject(await open({ 's07.dat': Buffer.from(content, 'base64') }));
  }
});

test('the MAT form reads alike', async () => {
  const values = ramp(3 * 40 * 400).map(
    (at) => (at % 3) * 16000 + (Math.floor(at / 3) % 40) * 400 + Math.floor(at / 120),
  );
  const labels = { shape: [3, 4], values: ramp(12).map((at) => (at % 3) * 4 + Math.floor(at / 3)) };
  expectSubject(
    await open({ 's07.mat': mat({ data: { shape: [3, 40, 400], values }, labels }, { compressed: true }) }),
  );
});

describe('a pickle is data', () => {
  test.each([
    ['\x80\x02ccollections\nOrderedDict\n)R.', 'names the Python object "collections.OrderedDict"'],
    ['\x80\x04\x8c\x08builtins\x8c\x05print\x93.', 'names the Python object "builtins.print"'],
    ['cnumpy\nload\n(t.', 'names the Python object "numpy.load"'],
    ['\x80\x02}(U\x04dataT\xff\xff\xff\x7f', 'is cut short'],
    [`\x80\x02${'('.repeat(1e6)}`, 'levels of nesting'],
    [`\x80\x02)${'\x85'.repeat(1e6)}`, 'levels of nesting'],
    ['\x80\x02]q\x00h\x00a.', 'lacks the arrays'],
  ])('and anything else is refused by name: %#', async (content, cause) => {
    await expect(open({ 's01.dat': Buffer.from(content, 'latin1') })).rejects.toMatchObject({
      file: 's01.dat',
      message: expect.stringContaining(cause),
    });
  });
});

test('feature matrices take their level and duration from their folders', async () => {
  const { published, problems } = await list({
    'f/lvl_3/0.25/s02.sav': '\x80',
    'f/lvl_2/1/s01.sav': '\x80',
    's03.sav': '\x80',
  });
  expect(published.map(({ identity, level, duration }) => [identity.subject, level, duration])).toEqual([
    ['1', 2, 1],
    ['2', 3, 0.25],
  ]);
  expect(problems).toMatchObject([{ file: 's03.sav', message: expect.stringContaining('lvl_3/0.25') }]);
});
