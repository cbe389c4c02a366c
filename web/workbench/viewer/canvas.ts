import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

export interface Surface {
  pen: CanvasRenderingContext2D;
  width: number;
  height: number;
  /** One of the page's colours, such as "ink". */
  colour: (token: string) => string;
}

/** Paints once in the next frame after any render, at the screen's own resolution. */
export function usePaint(canvas: RefObject<HTMLCanvasElement | null>, paint: (surface: Surface) => void): void {
  useLayoutEffect(() => {
    const frame = requestAnimationFrame(() => {
      const element = canvas.current;
      const pen = element?.getContext('2d');
      if (!element || !pen) return;
      const { clientWidth: width, clientHeight: height } = element;
      const style = getComputedStyle(element);
      Object.assign(element, { width: width * devicePixelRatio, height: height * devicePixelRatio });
      pen.scale(devicePixelRatio, devicePixelRatio);
      pen.font = `11px ${style.getPropertyValue('--sans')}`;
      paint({ pen, width, height, colour: (token) => style.getPropertyValue(`--${token}`) });
    });
    return () => cancelAnimationFrame(frame);
  });
}
