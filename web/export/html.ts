import type { Block, Report, TableBlock } from '../../wasm/api/report.ts';
import { formatBytes, formatCell, isNumeric, titleOf } from '../figures/format.ts';
import { captionTitle, headingOf, outlineOf, remarksOn } from '../figures/outline.ts';
import { Markup, markup } from './markup.ts';
import { PRINT_STYLE } from './print-style.ts';

function table(block: TableBlock): Markup {
  const styles = block.columns.map((_, at) => (isNumeric(block, at) ? 'number' : 'text'));
  const head = block.columns.map(
    (column, at) => markup`<th class="${styles[at] ?? ''}">${titleOf(column.name, column)}</th>`,
  );
  const rows = block.rows.map((row) => {
    const cells = block.columns.map(
      (column, at) => markup`<td class="${styles[at] ?? ''}">${formatCell(row[at] ?? null, column)}</td>`,
    );
    return markup`<tr>${cells}</tr>\n`;
  });
  return markup`<table><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table>`;
}

const paragraphs = (text: string, style = 'plain'): Markup[] =>
  text.split(/\n+/).map((line) => markup`<p class="${style}">${line}</p>\n`);

function blockMarkup(block: Block, label = '', picture?: Markup): Markup {
  if (block.type === 'note') {
    const heading = headingOf(block);
    return markup`${heading && markup`<h3>${heading}</h3>`}${paragraphs(block.text, block.tone)}`;
  }
  const caption = markup`<figcaption><b>${captionTitle(block, label)}</b> ${block.caption}</figcaption>`;
  return markup`<figure>${block.type === 'table' ? [caption, table(block)] : [picture ?? '', caption]}</figure>\n`;
}

function provenance({ inputs, version, digest, recipe }: Report): Markup {
  const rows = inputs.map(
    ({ path, bytes, sha256 }) =>
      markup`<tr><td>${path}</td><td class="number">${formatBytes(bytes)}</td><td><code>${sha256}</code></td></tr>\n`,
  );
  return markup`<h2>Inputs</h2>
<table><thead><tr><th>File</th><th class="number">Size</th><th>SHA-256</th></tr></thead><tbody>${rows}</tbody></table>
<footer>
<p>Computed by Sulcus ${version}. Digest of the results: <code>${digest}</code></p>
<details><summary>Recipe</summary><pre>${JSON.stringify(recipe, null, 2)
    .split('\n')
    .map((line) => markup`${line}\n`)}</pre></details>
</footer>`;
}

/** The whole report as one page, without scripts or outside files. `pictures` has each figure by its id. */
export function htmlOf(report: Report, pictures: Map<string, Markup>): string {
  const { recipe } = report;
  const title = recipe.title || recipe.name || 'Sulcus report';
  const { sections, labels } = outlineOf(report.blocks);
  const body = sections.map(({ title: heading, blocks }) => {
    const contents = blocks.map((block) => blockMarkup(block, labels.get(block.id), pictures.get(block.id)));
    return markup`<h2>${heading}</h2>\n${contents}`;
  });
  const about = (recipe.about ?? []).map((part) => markup`<h3>${part.title}</h3>${paragraphs(part.text)}`);
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${new Markup(PRINT_STYLE)}</style>
</head>
<body>
<main>
<h1>${title}</h1>
${recipe.question ? paragraphs(recipe.question, 'question') : ''}
${remarksOn(report).map((remark) => paragraphs(remark, 'caution'))}
${body}
${about.length > 0 ? markup`<h2>About this study</h2>${about}` : ''}
${provenance(report)}
</main>
</body>
</html>
`.text;
}
