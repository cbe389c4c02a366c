import * as Plot from '@observablehq/plot';
import type { Axis, Guide } from '../../wasm/api/report.ts';
import { extent } from './values.ts';
import { formatTick, titleOf } from './format.ts';
import type { LegendEntry } from './legends.ts';
import { type Canvas, FONT_SIZE, type Part, shorten, svg } from './svg.ts';

export function numericScale(axis: Axis, lists: (number | null)[][], tickSpacing: number): Plot.ScaleOptions {
  const [low, high] = extent(axis.logarithmic ? lists.map((list) => list.filter((value) => Number(value) > 0)) : lists);
  return {
    type: axis.logarithmic ? 'log' : 'linear',
    domain: [axis.min ?? low, axis.max ?? high],
    label: titleOf(axis.label, axis),
    labelAnchor: 'center',
    labelArrow: 'none',
    tickSize: 4,
    tickSpacing,
    // A logarithmic axis has its own format, which leaves out labels that would collide.
    tickFormat: axis.logarithmic && !axis.share ? '~g' : (value: number) => formatTick(value, axis),
  };
}

export const guideValues = (guides: Guide[], vertical: boolean): number[] =>
  guides.filter((guide) => guide.vertical === vertical).map((guide) => guide.value);

const guideLine = (index: number) => ({
  strokeOpacity: 0.7,
  strokeDasharray: ['2 3', '8 3', '8 3 2 3'][index % 3] ?? '',
});

const levelGuides = (guides: Guide[]): Guide[] => guides.filter(({ vertical }) => !vertical);

/**
 * An upright guide is labelled at its top, and beyond `turnAt` on its left. A level one would be written over by the
 * data, so it is in the legend.
 */
export function guideMarks(guides: Guide[], turnAt = Infinity): Plot.Markish[] {
  const upright = guides.filter(({ vertical }) => vertical);
  const label = { x: 'value', text: 'label', fontSize: 11, fillOpacity: 0.8, frameAnchor: 'top' } as const;
  return [
    upright.map((guide) => [
      Plot.ruleX([guide], { ...guideLine(0), x: 'value' }),
      Plot.text(
        [guide],
        guide.value > turnAt ? { ...label, dx: -4, textAnchor: 'end' } : { ...label, dx: 4, textAnchor: 'start' },
      ),
    ]),
    levelGuides(guides).map(({ value }, index) => Plot.ruleY([value], guideLine(index))),
  ];
}

export function guideEntries(guides: Guide[]): LegendEntry[] {
  const entries = levelGuides(guides).map(({ label }, index) => ({
    label,
    symbol: { d: 'M-9 0h18', stroke: 'currentColor', 'stroke-dasharray': guideLine(index).strokeDasharray },
  }));
  return entries.filter(({ label }) => label);
}

export function tipMark<T>(canvas: Canvas, data: T[], options: Plot.TipOptions & Plot.PointerOptions): Plot.Markish {
  return canvas.interactive
    ? Plot.tip(data, Plot.pointer({ ...options, strokeOpacity: 0.25, lineHeight: 1.25 }))
    : null;
}

/** Small multiples, wrapped into as many columns as fit. */
export interface PanelGrid {
  columns: number;
  rows: number;
  facets: { fx: (item: { panel: number }) => number; fy: (item: { panel: number }) => number };
  options: Plot.PlotOptions;
  titles: Plot.Markish;
}

export function columnsFor(count: number, fitting: number): number {
  const rows = Math.ceil(count / Math.max(1, Math.floor(fitting)));
  return Math.ceil(count / rows) || 1;
}

export function panelGrid(names: string[], width: number, leastWidth: number): PanelGrid {
  const columns = columnsFor(names.length, width / leastWidth);
  const rows = Math.ceil(names.length / columns);
  const facets: PanelGrid['facets'] = {
    fx: ({ panel }) => panel % columns,
    fy: ({ panel }) => Math.floor(panel / columns),
  };
  const labelled = names.map((name, panel) => ({ panel, name: shorten(name, (width - 60) / columns) }));
  return {
    columns,
    rows,
    facets,
    options: {
      fx: { axis: null, paddingInner: columns > 1 ? 0.09 : 0 },
      fy: { axis: null, paddingInner: rows > 1 ? 0.2 : 0 },
      marginTop: names.some(Boolean) ? 24 : 12,
    },
    titles: Plot.text(labelled, { ...facets, text: 'name', frameAnchor: 'top', dy: -17, fontWeight: 600 }),
  };
}

export function drawPlot(
  { document, width, interactive }: Canvas,
  options: Plot.PlotOptions & { height: number },
): Part {
  const margins = { marginTop: 12, marginRight: 14, marginBottom: 42, marginLeft: 58 };
  const plot = Plot.plot({ document, width, figure: false, ...margins, ...options });
  plot.querySelector('style')?.remove();
  plot.removeAttribute('font-family');
  plot.setAttribute('font-size', String(FONT_SIZE));
  plot.setAttribute('overflow', 'visible');
  // A nested SVG hears the pointer only where it has paint.
  if (interactive) plot.prepend(svg(document, 'rect', { width, height: options.height, fill: 'transparent' }));
  // Plot labels its groups without giving them a role. The figure as a whole is described instead.
  return { element: svg(document, 'g', { 'aria-hidden': 'true' }, plot), height: options.height };
}
