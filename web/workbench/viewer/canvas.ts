import { signal } from '@preact/signals';
import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

/** A canvas does not follow the page's colours by itself. */
const scheme = signal(0);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => scheme.value++);

export interface Surface {
  pen: CanvasRenderingContext2D;
  width: number;
  height: number;
  /** One of the page's colours, such as "ink", as "#rrggbb". */
  colour: (token: string) => string;
}

/** Paints once in the next frame after any render, or any that changes `inputs`, at the screen's own resolution. */
export function usePaint(
  canvas: RefObject<HTMLCanvasElement | null>,
  paint: (surface: Surface) => void,
  inputs?: unknown[],
): void {
  const colours = scheme.value;
  useLayoutEffect(
    () => {
      const frame = requestAnimationFrame(() => {
        const element = canvas.current;
        const pen = element?.getContext('2d');
        if (!element || !pen) return;
        const { clientWidth: width, clientHeight: height } = element;
        const style = getComputedStyle(element);
        const pixels = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
        if (element.width !== pixels.width || element.height !== pixels.height) Object.assign(element, pixels);
        pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
        pen.clearRect(0, 0, width + 1, height + 1);
        pen.font = `11px ${style.getPropertyValue('--sans')}`;
        const colour = (token: string): string => {
          // The pen gives any spelling of a colour back in full.
          const before = pen.fillStyle;
          pen.fillStyle = style.getPropertyValue(`--${token}`);
          const full = pen.fillStyle;
          pen.fillStyle = before;
          return full;
        };
        paint({ pen, width, height, colour });
      });
      return () => cancelAnimationFrame(frame);
    },
    inputs && [...inputs, colours],
  );
}
