import { drawFigure, type FigureBlock } from '../figures/figure.ts';
import { svg } from '../figures/svg.ts';
import type { ScalpMap } from '../figures/topomap.ts';
import { type Markup, serialise } from './markup.ts';

const WIDTH = 720;
const PIXELS_PER_POINT = 3;

/** A figure that stands alone: dark on white, whatever the page's theme. */
export async function svgOf(
  block: FigureBlock,
  document: Document,
  scalpMap: ScalpMap,
  frame?: number,
): Promise<Markup> {
  const figure = await drawFigure(block, { document, width: WIDTH }, scalpMap, frame);
  figure.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  figure.setAttribute('color', '#1d2127');
  figure.prepend(svg(document, 'rect', { width: '100%', height: '100%', fill: '#fff' }));
  return serialise(figure);
}

export async function pngOf(picture: Markup): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(picture.text)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PIXELS_PER_POINT, image.height * PIXELS_PER_POINT);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
