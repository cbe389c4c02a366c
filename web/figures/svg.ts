export type Attributes = Record<string, string | number>;

/** Where and how wide a figure is drawn. */
export interface Canvas {
  document: Document;
  width: number;
  /** Adds the tips that follow the pointer, which need a live page. */
  interactive?: boolean;
}

const FONT_FAMILY = 'Helvetica, Arial, sans-serif';
export const FONT_SIZE = 12;

/** Strings among the children become text, never markup. */
export function svg(
  document: Document,
  tag: string,
  attributes: Attributes,
  ...children: (Node | string)[]
): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/** An estimate, since nothing can be measured outside a browser. */
export function textWidth(text: string): number {
  return text.length * FONT_SIZE * 0.56;
}

export function shorten(text: string, width: number): string {
  const fitting = Math.max(2, Math.floor(width / textWidth('x')));
  return text.length > fitting ? `${text.slice(0, fitting - 1)}…` : text;
}

/** A part of a figure with its origin at the top left. */
export interface Part {
  element: Element;
  height: number;
}

/** One picture of the parts, each under the last. */
export function stack({ document, width }: Canvas, parts: Part[]): SVGElement {
  let height = 0;
  const rows = parts.map((part) => {
    const row = svg(document, 'g', { transform: `translate(0,${height})` }, part.element);
    height += part.height;
    return row;
  });
  const style = { fill: 'currentColor', 'font-family': FONT_FAMILY, 'font-size': FONT_SIZE };
  return svg(document, 'svg', { width, height, viewBox: `0 0 ${width} ${height}`, ...style }, ...rows);
}
