import { type ComponentChildren, Fragment, type JSX } from 'preact';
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

type Slots = Partial<Record<Section, ComponentChildren>>;

interface ReportViewProps {
  run: Run;
  /** What the page adds under a section's heading. */
  leads?: Slots;
  /** What it adds after a section. This shows without results too. */
  after?: Slots;
}

/** A run's results by section: those so far, or else the last good ones. */
export function ReportView({ run, leads = {}, after = {} }: ReportViewProps): JSX.Element {
  const results = run.results.value;
  const outline = useMemo(() => outlineOf(results?.blocks ?? []), [results]);
  const hasFindings = outline.sections.some(({ section }) => section !== 'data' && section !== 'method');
  if (!results || (run.problem.value && !hasFindings)) {
    return <>{Object.values(after)}</>;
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
        return (
          <Fragment key={section}>
            {(blocks ?? (hasFindings && leads[section])) && (
              <section class={`report-section ${section}-section`}>
                <h2 class={section === 'headline' ? 'eyebrow' : undefined}>{title}</h2>
                {leads[section]}
                {blocks && <Blocks blocks={blocks} labels={outline.labels} />}
              </section>
            )}
            {after[section]}
          </Fragment>
        );
      })}
    </div>
  );
}
