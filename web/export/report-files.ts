import type { Report } from '../../wasm/api/report.ts';
import type { ScalpMap } from '../figures/topomap.ts';
import { csvOf } from './csv.ts';
import { htmlOf } from './html.ts';
import type { Markup } from './markup.ts';
import { svgOf } from './picture.ts';

export const fileNameOf = (name: string): string => name.replace(/[^\p{L}\p{N}_-]+/gu, '-');

/** The text of report.html, report.json, tables/ID.csv, and figures/ID.svg with its numbers in figures/ID.csv, by path. */
export async function reportFiles(
  report: Report,
  document: Document,
  scalpMap: ScalpMap,
): Promise<Record<string, string>> {
  const files: Record<string, string> = { 'report.json': JSON.stringify(report) };
  const pictures = new Map<string, Markup>();
  for (const block of report.blocks) {
    const name = fileNameOf(block.id);
    if (block.type === 'table') {
      files[`tables/${name}.csv`] = csvOf(block);
    } else if (block.type !== 'note') {
      const picture = await svgOf(block, document, scalpMap);
      pictures.set(block.id, picture);
      files[`figures/${name}.svg`] = picture.text;
      files[`figures/${name}.csv`] = csvOf(block);
      // Lets a page answer its user between figures.
      await new Promise((resume) => setTimeout(resume));
    }
  }
  return { ...files, 'report.html': htmlOf(report, pictures) };
}
