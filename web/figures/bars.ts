import * as Plot from '@observablehq/plot';
import type { BarsBlock } from '../../wasm/api/report.ts';
import { categoryColours } from './colours.ts';
import { formatNumber, formatValue } from './format.ts';
import { drawLegend, swatch } from './legends.ts';
import { drawPlot, guideEntries, guideMarks, guideValues, numericScale, tipMark } from './plot.ts';
import { type Canvas, shorten, stack, textWidth } from './svg.ts';
import { distinct } from './values.ts';

const WIDEST_BAR = 56;
const LONGEST_LABEL = 130;
const NARROWEST_LABELLED = 28;

/** Each group has a unit of the x axis, in which its bars stand side by side. */
function placeBars({ bars }: BarsBlock, groups: string[], groupWidth: number) {
  const members = groups.map((name) => bars.filter(({ group }) => group === name));
  const width = Math.min(0.76 / Math.max(...members.map(({ length }) => length)), WIDEST_BAR / groupWidth);
  return members.flatMap((inGroup, group) =>
    inGroup.map((bar, at) => {
      const x = group + (at - (inGroup.length - 1) / 2) * width;
      return { ...bar, x, x1: x - 0.46 * width, x2: x + 0.46 * width };
    }),
  );
}

const labelOf = (value: number): string => (value >= 0.001 && value < 100 ? value.toPrecision(3) : formatNumber(value));

type Bar = ReturnType<typeof placeBars>[number];

export function drawBars(block: BarsBlock, canvas: Canvas): SVGElement {
  const groups = distinct(block.bars.map(({ group }) => group));
  const names = distinct(block.bars.map(({ series }) => series));
  const colourOf = categoryColours(names);
  const groupWidth = (canvas.width - 72) / groups.length;
  const bars = placeBars(block, groups, groupWidth);
  const longestWord = Math.max(...groups.flatMap((group) => group.split(' ')).map(textWidth));
  const longest = Math.min(LONGEST_LABEL, Math.max(...groups.map(textWidth)));
  const turned = longestWord > groupWidth - 4;
  const marginBottom = turned ? longest + 16 : 26 + 13 * Math.min(3, Math.floor((1.2 * longest) / groupWidth));
  const heights = bars.flatMap(({ value, low, high }) => [value, low ?? null, high ?? null]);
  const y = numericScale(block.y, [heights, [0], guideValues(block.guides, false)], 42);
  const [floor = 0] = y.domain as number[];
  const describe = ({ group, series, value, low, high }: Bar): string => {
    const interval = typeof low === 'number' ? ` (${formatValue(low, block.y)} to ${formatValue(high, block.y)})` : '';
    return `${[group, series].filter(Boolean).join(', ')}\n${formatValue(value, block.y)}${interval}`;
  };

  const plot = drawPlot(canvas, {
    height: 250 + marginBottom,
    marginTop: 20,
    marginBottom,
    x: { domain: [-0.5, groups.length - 0.5] },
    y: { ...y, grid: true, nice: block.y.max === undefined },
    color: { type: 'identity' },
    marks: [
      Plot.axisX(
        groups.map((_, at) => at).filter((at) => at % Math.ceil(12 / groupWidth) === 0),
        {
          label: null,
          tickSize: 0,
          tickPadding: 8,
          tickFormat: (at: number) => shorten(groups[at] ?? '', turned ? LONGEST_LABEL : 4 * groupWidth),
          ...(turned ? { tickRotate: -90 } : { lineWidth: groupWidth / 13 }),
        },
      ),
      Plot.rect(bars, {
        x1: 'x1',
        x2: 'x2',
        y1: Math.max(0, floor),
        y2: 'value',
        fill: (bar: Bar) => colourOf(bar.series),
      }),
      Plot.ruleX(bars, { x: 'x', y1: 'low', y2: 'high', marker: 'tick', strokeOpacity: 0.85 }),
      Plot.ruleY([Math.max(0, floor)], { strokeOpacity: 0.5 }),
      guideMarks(block.guides),
      Plot.text(
        bars.filter(({ x1, x2, value }) => (x2 - x1) * groupWidth > NARROWEST_LABELLED && Number(value) > 0),
        {
          x: 'x',
          y: ({ value, high }: Bar) => high ?? value,
          text: ({ value }: Bar) => (block.y.share ? (100 * Number(value)).toFixed(1) : labelOf(Number(value))),
          dy: -9,
          fontSize: 11,
        },
      ),
      tipMark(canvas, bars, { x: 'x', y: 'value', title: describe, maxRadius: 120 }),
    ],
  });
  const legend = names.length > 1 ? names.map((name) => ({ label: name, symbol: swatch(colourOf(name)) })) : [];
  return stack(canvas, [drawLegend(canvas, [...legend, ...guideEntries(block.guides)]), plot]);
}
