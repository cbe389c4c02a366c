import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { problemOf } from '../../wasm/api/errors.ts';
import { scalpMap } from '../engine/client.ts';
import { csvOf } from '../export/csv.ts';
import { pngOf, svgOf } from '../export/picture.ts';
import { drawFigure, type FigureBlock } from '../figures/figure.ts';
import { Caption } from './caption.tsx';
import { queueDrawing } from './draw-queue.ts';
import { useWidth } from './use-width.ts';
import { Values } from './values.tsx';

/** The picture alone, as wide as its place. It is drawn smaller and scaled up where the text around it is large. */
export function Picture({ block, frame }: { block: FigureBlock; frame?: number }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const room = useWidth(holder);
  useLayoutEffect(() => {
    const element = holder.current;
    if (!element || room === 0) {
      return;
    }
    return queueDrawing(element, async () => {
      const width = Math.round((room * 16) / parseFloat(getComputedStyle(element).fontSize));
      try {
        element.replaceChildren(await drawFigure(block, { document, width, interactive: true }, scalpMap, frame));
      } catch (error) {
        element.replaceChildren(`This figure could not be drawn. ${problemOf(error).message}`);
      }
    });
  }, [block, frame, room]);
  return <div class="picture" ref={holder} />;
}

interface FigureProps {
  block: FigureBlock;
  label?: string;
  frame?: number;
  /** Controls under the picture. */
  children?: ComponentChildren;
}

export function Figure({ block, label, frame, children }: FigureProps): JSX.Element {
  const [showsValues, setShowsValues] = useState(false);
  const picture = () => svgOf(block, document, scalpMap, frame);
  const formats = {
    svg: async () => (await picture()).text,
    png: async () => pngOf(await picture()),
    csv: () => csvOf(block),
  };
  return (
    <figure
      class={block.type === 'topomap' && block.maps.length === 1 ? 'block narrow' : 'block'}
      data-block={block.id}
      data-type={block.type}
    >
      <Picture block={block} frame={frame} />
      {children}
      <Caption block={block} label={label} formats={formats}>
        <button
          type="button"
          class="quiet"
          aria-label={`Values of “${block.title}”`}
          aria-expanded={showsValues}
          onClick={() => {
            setShowsValues(!showsValues);
          }}
        >
          Values
        </button>
      </Caption>
      {showsValues && <Values block={block} />}
    </figure>
  );
}
