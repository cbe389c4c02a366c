import type { Block, NoteBlock, TableBlock } from '../../wasm/api/report.ts';
import { drawBars } from './bars.ts';
import { drawCurves } from './curves.ts';
import { drawMatrix } from './matrix.ts';
import { drawScatter } from './scatter.ts';
import type { Canvas } from './svg.ts';
import { drawTopomap, type ScalpMap } from './topomap.ts';

export type FigureBlock = Exclude<Block, NoteBlock | TableBlock>;

function draw(
  block: FigureBlock,
  canvas: Canvas,
  scalpMap: ScalpMap,
  frame?: number,
): SVGElement | Promise<SVGElement> {
  switch (block.type) {
    case 'curves':
      return drawCurves(block, canvas);
    case 'bars':
      return drawBars(block, canvas);
    case 'matrix':
      return drawMatrix(block, canvas);
    case 'scatter':
      return drawScatter(block, canvas);
    case 'topomap':
      return drawTopomap(block, canvas, scalpMap, frame);
  }
}

/** One SVG with the figure's axes, legend and colour bar. Its lettering takes the colour of the text around it. */
export async function drawFigure(
  block: FigureBlock,
  canvas: Canvas,
  scalpMap: ScalpMap,
  frame?: number,
): Promise<SVGElement> {
  const figure = await draw(block, canvas, scalpMap, frame);
  figure.setAttribute('role', 'img');
  figure.setAttribute('aria-label', block.title || block.caption);
  return figure;
}
