import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { reportFiles } from '../../web/export/report-files.ts';

const MARKUP = '<script>alert("1")</script>&';
const axis = { label: MARKUP, unit: 'µV', logarithmic: false, share: false };
const guides = [{ label: MARKUP, value: 1, vertical: false }];
const contents = {
  note: { tone: 'plain', text: MARKUP },
  table: {
    columns: [
      { name: MARKUP, unit: '' },
      { name: 'n', unit: '' },
    ],
    rows: [
      ['=1+1', -2],
      ['a,b', null],
    ],
  },
  curves: {
    x: axis,
    y: axis,
    guides,
    series: [{ name: MARKUP, panel: MARKUP, x: [0, 1], y: [2, null], low: [], high: [] }],
  },
  bars: { y: axis, guides, bars: [{ group: MARKUP, series: '', value: 2, low: 1, high: 3 }] },
  matrix: {
    x: axis,
    y: axis,
    colour: axis,
    xs: [1, 2],
    ys: [MARKUP],
    panels: [{ name: '', values: [3, 4], marked: [0, 1] }],
  },
  scatter: { x: axis, y: axis, classes: [MARKUP], points: [{ x: 1, y: 2, label: 0, set: '' }], regions: [0] },
  topomap: {
    sensors: [{ name: MARKUP, x: -0.5, y: 0.5 }],
    maps: [{ name: '', frames: [[1]], marked: [MARKUP] }],
    times: [],
    firstFrame: 0,
    colour: axis,
    diverging: true,
    sharedScale: true,
  },
};
const report = {
  version: '1.2.3',
  digest: 'abc',
  recipe: { title: MARKUP },
  inputs: [{ path: MARKUP, bytes: 1, sha256: 'f00d' }],
  blocks: Object.entries(contents).map(([type, content]) => ({
    id: type,
    type,
    section: 'results',
    title: MARKUP,
    caption: '',
    ...content,
  })),
};
const flatScalp = async (_sensors, _values, size) => ({
  size,
  extent: 1,
  values: new Float32Array(size * size).fill(1),
});
const files = await reportFiles(report, parseHTML('<html></html>').document, flatScalp);

test('the report is one page with every figure, the hashes and the version, in which markup stays text', () => {
  const { document } = parseHTML(files['report.html']);
  expect(document.querySelectorAll('figure > svg')).toHaveLength(5);
  expect(document.querySelectorAll('script, [src], [href]')).toHaveLength(0);
  expect(document.querySelector('h1').textContent).toBe(MARKUP);
  expect(document.body.textContent).toMatch(/f00d.*Sulcus 1\.2\.3/s);
});

test.each(['curves', 'bars', 'matrix', 'scatter', 'topomap'])(
  'a figure of type %s is an SVG of plain numbers and text',
  (type) => {
    const picture = files[`figures/${type}.svg`];
    expect(picture).toMatch(/^<svg [^>]*xmlns=.*>&lt;script&gt;/);
    expect(picture).not.toMatch(/<script|NaN|undefined/);
  },
);

test('a sensor at the left front is drawn up and to the left', () => {
  const mark = parseHTML(files['figures/topomap.svg']).document.querySelector('circle[cx]');
  expect(['cx', 'cy'].map((name) => Math.sign(mark.getAttribute(name)))).toEqual([-1, -1]);
});

test('in CSV a formula stays text, and a negative number stays a number', () => {
  expect(files['tables/table.csv'].split('\r\n').slice(1)).toEqual(["'=1+1,-2", '"a,b",', '']);
  expect(files['figures/matrix.csv'].split('\r\n')[2]).toMatch(/,2,4$/);
});
