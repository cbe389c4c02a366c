import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Recipe } from '../../wasm/api/recipe.ts';
import type { Report } from '../../wasm/api/report.ts';
import { formatCount } from '../figures/format.ts';
import { baseName } from '../files/local-file.ts';
import { files } from '../files/store.ts';
import { attempt } from '../shell/notices.ts';
import { contentOf, type Link } from './link.ts';
import './links.css';
import { Steps } from './steps.tsx';
import { hrefOfLink } from './use-link.ts';

interface ShareProps {
  recipe: Recipe;
  /** Of that very recipe. */
  report?: Report;
  page: string;
  onClose: () => void;
}

/** Folders are left out of the files' names, since they may name a person. */
function linkOf(recipe: Recipe, report: Report | undefined, withFiles: boolean): Link {
  if (!report || !withFiles) return { recipe, digest: report?.digest };
  const urls = new Map(files.value.map(({ path, url }) => [path, url]));
  const publicFiles = report.inputs
    .map(({ path, sha256 }) => ({ url: urls.get(path) ?? '', sha256 }))
    .filter(({ url }) => url);
  return {
    recipe: publicFiles.length > 0 ? { ...recipe, data: { ...recipe.data, publicFiles } } : recipe,
    inputs: report.inputs.map((input) => ({ ...input, path: baseName(input.path) })),
    digest: report.digest,
  };
}

export function ShareDialog({ recipe, report, page, onClose }: ShareProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [withFiles, setWithFiles] = useState(true);
  const [copied, setCopied] = useState('');
  useEffect(() => dialog.current?.showModal(), []);
  const link = linkOf(recipe, report, withFiles);
  const address = new URL(hrefOfLink(page, link), location.href).href;
  const named = [
    ...(recipe.data?.files ?? []),
    ...((recipe.data?.reading?.files ?? []) as { path: string }[]).map(({ path }) => path),
  ];
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(address);
    setCopied(address);
  };
  return (
    <dialog ref={dialog} aria-labelledby="share-title" onClose={onClose}>
      <div class="stack received">
        <h2 id="share-title">Share this analysis</h2>
        <p>
          The link holds these steps{report && ' and the digest of your results'}. It holds no recording, and nothing
          from a recording’s header.
        </p>
        <Steps recipe={recipe} />
        {named.length > 0 && <p class="caution">Its settings name these files: {named.join(', ')}.</p>}
        {report && (
          <label class="share-files">
            <input
              type="checkbox"
              checked={withFiles}
              onChange={() => {
                setWithFiles(!withFiles);
              }}
            />
            <span>
              Add the names, sizes and hashes of {formatCount(report.inputs.length, 'file')}{' '}
              <span class="muted names">{report.inputs.map(({ path }) => baseName(path)).join(', ')}</span>
            </span>
          </label>
        )}
        <details>
          <summary>Exactly what goes into it</summary>
          <pre class="scroller file-list" tabindex={0}>
            {JSON.stringify(contentOf(link), null, 1)}
          </pre>
        </details>
        <div class="row">
          <input
            class="address"
            type="text"
            readOnly
            aria-label="The link"
            value={address}
            onFocus={({ currentTarget }) => {
              currentTarget.select();
            }}
          />
          {isSecureContext && (
            <button
              type="button"
              class="primary"
              onClick={() => {
                attempt(copy);
              }}
            >
              {copied === address ? 'Copied' : 'Copy'}
            </button>
          )}
          <button type="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </div>
      </div>
    </dialog>
  );
}
