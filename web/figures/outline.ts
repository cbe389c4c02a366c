import type { Block, NoteBlock, Results, Section } from '../../wasm/api/report.ts';

/** In the order in which a report is read. */
export const SECTION_TITLES: Record<Section, string> = {
  headline: 'Finding',
  results: 'Results',
  signal: 'The signal',
  controls: 'Controls',
  data: 'Data',
  method: 'Method',
};

export interface Outline {
  sections: { section: Section; title: string; blocks: Block[] }[];
  /** "Figure 2" or "Table 1", by the block's id. */
  labels: Map<string, string>;
}

const isRemark = (block: Block): block is NoteBlock => ['data-simulated', 'data-selection'].includes(block.id);

export function outlineOf(all: Block[]): Outline {
  const blocks: Block[] = all.filter((block) => !isRemark(block));
  const sections = (Object.entries(SECTION_TITLES) as [Section, string][])
    .map(([section, title]) => ({ section, title, blocks: blocks.filter((block) => block.section === section) }))
    .filter((part) => part.blocks.length > 0);
  const counts = { Figure: 0, Table: 0 };
  const numbered = sections.flatMap((part) => part.blocks).filter(({ type }) => type !== 'note');
  const labels = numbered.map(({ id, type }): [string, string] => {
    const noun = type === 'table' ? 'Table' : 'Figure';
    return [id, `${noun} ${++counts[noun]}`];
  });
  return { sections, labels: new Map(labels) };
}

/** What a reader must know before any of the numbers: that the data is simulated or missing, or the run unfinished. */
export function remarksOn({ blocks, complete = true }: Results & { complete?: boolean }): string[] {
  const remarks = blocks.filter(isRemark).map(({ text }) => text);
  return complete ? remarks : [...remarks, 'The run was stopped early. These are the results that had finished.'];
}

/** Empty where the note's title would only repeat its section's. */
export function headingOf({ title, section, tone }: NoteBlock): string {
  return tone === 'headline' || title === SECTION_TITLES[section] ? '' : title;
}

export const captionTitle = ({ title }: Block, label = ''): string =>
  [label, title]
    .filter(Boolean)
    .join('. ')
    .replace(/[^.?!]$/, '$&.');
