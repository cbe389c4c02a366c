import type { JSX } from 'preact';
import type { NoteBlock } from '../../wasm/api/report.ts';
import { headingOf } from '../figures/outline.ts';
import { Words } from './words.tsx';

export function Paragraphs({ text }: { text: string }): JSX.Element {
  return (
    <>
      {text.split(/\n+/).map((line, at) => (
        <p key={at}>
          <Words text={line} />
        </p>
      ))}
    </>
  );
}

export function Note({ block }: { block: NoteBlock }): JSX.Element {
  const heading = headingOf(block);
  return (
    <div class={`prose note ${block.tone}`} data-block={block.id} data-type="note">
      {heading && <h3>{heading}</h3>}
      <Paragraphs text={block.text} />
    </div>
  );
}
