import type { JSX } from 'preact';
import { headOutline } from '../figures/head.ts';

/** A line through `height(t)` for t from 0 to 1. */
function wave(left: number, width: number, height: (t: number) => number): string {
  const points = Array.from({ length: 401 }, (_, at) => `${left + (width * at) / 400} ${height(at / 400).toFixed(1)}`);
  return `M${points.join('L')}`;
}

const bump = (t: number, centre: number, width: number): number => Math.exp(-(((t - centre) / width) ** 2));

const EMBLEMS = {
  'motor-imagery': (
    <>
      <g transform="translate(150,54)">
        <path class="faint" d={headOutline(40)} />
        <circle class="first" cx="-19" r="5" />
        <circle class="second" cx="19" r="5" />
      </g>
      <path class="first" d={wave(4, 88, (t) => 54 + 17 * Math.sin(56 * t) * (1 - 0.85 * bump(t, 0.6, 0.26)))} />
      <path class="second" d={wave(208, 88, (t) => 54 + Math.sin(56 * t) * (15 + 2 * Math.sin(9 * t)))} />
    </>
  ),
  grasp: (
    <>
      <path
        class="faint"
        d={wave(4, 292, (t) => 24 + 6 * Math.sin(70 * t) * Math.sin(11 * t) + 3 * Math.sin(173 * t))}
      />
      {['first', 'second', 'third'].map((style, at) => (
        <path key={style} class={style} d={wave(4, 292, (t) => 92 - 44 * bump(t, 0.25 + 0.24 * at, 0.06))} />
      ))}
    </>
  ),
  biometrics: (
    <>
      {['first', 'second', 'third', 'faint'].map((style, at) => (
        <path
          key={style}
          class={style}
          d={wave(
            4,
            292,
            (t) => 16 + 24 * at + 10 * Math.sin(20 * 2 ** at * t) * (0.25 + bump(t, 0.75 - 0.17 * at, 0.2)) * 0.85,
          )}
        />
      ))}
    </>
  ),
};

export type EmblemName = keyof typeof EMBLEMS;

/** An ornament, drawn from formulas. It shows no data. */
export function Emblem({ name }: { name: EmblemName }): JSX.Element {
  return (
    <svg class="emblem" viewBox="0 0 300 100" aria-hidden="true">
      {EMBLEMS[name]}
    </svg>
  );
}
