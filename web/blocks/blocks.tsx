import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Block, Section } from '../../wasm/api/report.ts';
import { outlineOf, remarksOn, SECTION_TITLES } from '../figures/outline.ts';
import type { Run } from '../run/run.ts';
import './blocks.css';
import { Figure } from './figure.tsx';
import { Note, Paragraphs } from './note.tsx';
import { Table } from './table.tsx';
import { Topomap } from './topomap.tsx';

function BlockView({ block, label }: { block: Block; label?: string }): JSX.Element {
  switch (block.type) {
    case 'note':
      return <Note block={block} />;
    case 'table':
      return <Table block={block} label={label} />;
    case 'topomap':
      return <Topomap block={block} label={label} />;
    default:
      return <Figure block={block} label={label} />;
  }
}

export function Blocks({ blocks, labels }: { blocks: Block[]; labels?: Map<string, string> }): JSX.Element {
  // The same nodes again let Preact skip long tables when only the page around them has changed.
  const views = useMemo(
    () => blocks.map((block) => <BlockView key={block.id} block={block} label={labels?.get(block.id)} />),
    [blocks, labels],
  );
  return <div class="blocks">{views}</div>;
}

interface ReportViewProps {
  run: Run;
  /** What the page adds at the end of a section. */
  extras?: Partial<Record<Section, ComponentChildren>>;
}

/** A run's results by section: those so far, or else the last good ones. */
export function ReportView({ run, extras = {} }: ReportViewProps): JSX.Element | null {
  const results = run.results.value;
  const outline = useMemo(() => outlineOf(results?.blocks ?? []), [results]);
  if (!results) {
    return null;
  }
  const remarks = remarksOn(results);
  return (
    <div class="report" aria-busy={run.running.value} data-digest={run.report.value?.digest}>
      {remarks.length > 0 && (
        <div class="caution">
          <Paragraphs text={remarks.join('\n')} />
        </div>
      )}
      {(Object.entries(SECTION_TITLES) as [Section, string][]).map(([section, title]) => {
        const blocks = outline.sections.find((part) => part.section === section)?.blocks;
        return (blocks ?? extras[section]) ? (
          <section key={section} class={`report-section ${section}-section`}>
            <h2 class={section === 'headline' ? 'eyebrow' : undefined}>{title}</h2>
            {blocks && <Blocks blocks={blocks} labels={outline.labels} />}
            {extras[section]}
          </section>
        ) : null;
      })}
    </div>
  );
}
