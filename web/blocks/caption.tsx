import type { ComponentChildren, JSX } from 'preact';
import type { Block } from '../../wasm/api/report.ts';
import { download } from '../export/download.ts';
import { fileNameOf } from '../export/report-files.ts';
import { captionTitle } from '../figures/outline.ts';
import { attempt } from '../shell/notices.ts';
import { Words } from './words.tsx';

interface CaptionProps {
  block: Block;
  /** Such as "Figure 2". */
  label?: string;
  /** How to make each file that the block saves as, by its extension. */
  formats: Record<string, () => string | Promise<string | Blob>>;
  /** Further buttons. */
  children?: ComponentChildren;
}

export function Caption({ block, label, formats, children }: CaptionProps): JSX.Element {
  return (
    <figcaption>
      <p>
        <strong>{captionTitle(block, label)}</strong> <Words text={block.caption} />
      </p>
      <span class="formats">
        {children}
        {Object.entries(formats).map(([extension, make]) => (
          <button
            key={extension}
            type="button"
            class="quiet"
            aria-label={`Save “${block.title}” as ${extension.toUpperCase()}`}
            onClick={() => {
              attempt(async () => {
                download(`${fileNameOf(block.id)}.${extension}`, await make());
              });
            }}
          >
            {extension.toUpperCase()}
          </button>
        ))}
      </span>
    </figcaption>
  );
}
