import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { resolveRecipe } from '../../wasm/api/built-in.ts';
import { decodeLink, encodeLink } from '../../web/links/link.ts';

const STORED_FORMAT_1 = readFileSync(new URL('../stored/1/link.txt', import.meta.url), 'utf8').trim();

test('a stored link of format 1 still opens', () => {
  expect(decodeLink(STORED_FORMAT_1)).toEqual({
    recipe: { format: 1, kind: 'explore', title: 'µ rhythm', steps: [{ type: 'filter', low: 8, high: 12 }] },
    inputs: [{ path: 'S015R03.edf', bytes: 1024, sha256: 'ab12' }],
    digest: 'cd34',
  });
});

test('a study comes back whole from a link short enough for a message', () => {
  const recipe = resolveRecipe('motor-imagery/original');
  const text = encodeLink({ recipe });
  expect(text.length).toBeLessThan(2000);
  expect(decodeLink(text)).toEqual({ recipe });
});

test('a link that is cut short or has a changed letter is refused, or else means the same', () => {
  const outcomeOf = (text) => {
    try {
      return decodeLink(text);
    } catch (error) {
      return error.message.slice(0, 20);
    }
  };
  for (let at = 2; at < STORED_FORMAT_1.length; at++) {
    const changed = STORED_FORMAT_1.slice(0, at) + 'x' + STORED_FORMAT_1.slice(at + 1);
    expect(outcomeOf(STORED_FORMAT_1.slice(0, at))).toBe('This link is damaged');
    expect(['This link is damaged', decodeLink(STORED_FORMAT_1)]).toContainEqual(outcomeOf(changed));
  }
});

test('a link that is oversized or holds no recipe is refused', () => {
  const recipe = { format: 1, kind: 'explore' };
  expect(() => decodeLink(encodeLink({ recipe: { ...recipe, title: 'a'.repeat(3e6) } }))).toThrow('damaged');
  expect(() => decodeLink(encodeLink({ recipe: { ...recipe, title: { type: 'script' } } }))).toThrow('not a recipe');
});
