import type { JSX } from 'preact';
import type { Input, Report } from '../../wasm/api/report.ts';
import { formatBytes, formatCount } from '../figures/format.ts';
import { baseName } from '../files/local-file.ts';
import { files } from '../files/store.ts';
import { BusyButton } from '../shell/busy-button.tsx';
import type { Link } from './link.ts';
import './links.css';
import { openPublicFiles, type PublicFile } from './public-files.ts';
import { Steps } from './steps.tsx';

/** The files that an analysis needs. `used` are those that a run here has read and hashed. */
export function NeededFiles({ inputs, used = [] }: { inputs: Input[]; used?: Input[] }): JSX.Element {
  const open = new Set(files.value.map(({ path }) => baseName(path)));
  const [hashes, names] = [new Set(used.map(({ sha256 }) => sha256)), new Set(used.map(({ path }) => baseName(path)))];
  const stateOf = ({ path, sha256 }: Input): string => {
    if (hashes.has(sha256)) return 'the same';
    return names.has(baseName(path)) ? 'has other contents' : open.has(baseName(path)) ? 'open' : 'needed';
  };
  return (
    <div class="scroller file-list" role="group" aria-label="Files that it needs" tabindex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">File</th>
            <th scope="col" class="number">
              Size
            </th>
            <th scope="col">SHA-256</th>
            <th scope="col">Here</th>
          </tr>
        </thead>
        <tbody>
          {inputs.map((input, at) => (
            <tr key={at}>
              <td>{baseName(input.path)}</td>
              <td class="number">{formatBytes(input.bytes)}</td>
              <td>
                <code title={input.sha256}>{input.sha256.slice(0, 8)}</code>
              </td>
              <td>{stateOf(input)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Consent({ wanted = [] }: { wanted?: PublicFile[] }): JSX.Element | null {
  const missing = wanted.filter(({ url }) => !files.value.some((file) => file.url === url));
  return missing.length === 0 ? null : (
    <div class="stack">
      <p>
        It names {formatCount(missing.length, 'public file')}. Nothing is fetched unless you agree, since the host will
        see your request.
      </p>
      <ul class="scroller file-list" tabindex={0}>
        {missing.map(({ url }) => (
          <li key={url}>
            <code>{url}</code>
          </li>
        ))}
      </ul>
      <div>
        <BusyButton class="primary" busyText="Fetching…" action={() => openPublicFiles(missing)}>
          Fetch these files
        </BusyButton>
      </div>
    </div>
  );
}

/** What a link from someone else asks for, and whether the run here gave its sender's numbers. */
export function Received({ link, report }: { link: Link; report?: Report }): JSX.Element | null {
  const { recipe, inputs = [], digest } = link;
  const publicFiles = recipe.data?.publicFiles ?? [];
  if (!digest && inputs.length === 0 && publicFiles.length === 0) return null;
  const same = report?.digest === digest;
  return (
    <section class="panel stack received" aria-label="The shared analysis">
      {digest && report?.complete && (
        <p class={same ? 'verdict same' : 'verdict'} role="status">
          {same
            ? 'Your results are identical to those of the link’s sender.'
            : 'Your results differ from those of the link’s sender.'}
        </p>
      )}
      <details open={!report || !same}>
        <summary>The steps of this shared analysis, and the files that it needs</summary>
        <div class="stack">
          <Steps recipe={recipe} />
          {inputs.length > 0 && <NeededFiles inputs={inputs} used={report?.inputs} />}
          <Consent wanted={publicFiles} />
        </div>
      </details>
    </section>
  );
}
