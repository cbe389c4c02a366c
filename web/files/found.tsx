import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Problem } from '../../wasm/api/errors.ts';
import type { Identity, ListedRecording, Listing, Reading } from '../../wasm/api/files.ts';
import { distinct } from '../figures/values.ts';
import { formatCount } from '../figures/format.ts';
import { Typed } from '../forms/inputs.tsx';
import { TableQuestion } from '../questions/table-question.tsx';
import { useListing } from './contents.ts';
import { withCorrection } from './corrections.ts';
import { CloseAll, FilePicker } from './drop-zone.tsx';
import { baseName } from './local-file.ts';
import { FileProblems } from './problems.tsx';
import { files, isSimulated, removeFiles } from './store.ts';

const PARTS: [keyof Identity, string][] = [
  ['subject', 'Subject'],
  ['session', 'Session'],
  ['run', 'Run'],
];
const ROWS_AT_ONCE = 60;

interface ReadingProps {
  reading?: Reading;
  onChange: (reading: Reading) => void;
}

function Corrections({ sources, reading = {}, onChange }: ReadingProps & { sources: ListedRecording[] }): JSX.Element {
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  const correct = (whole: string, part: keyof Identity, text: string): void => {
    // A correction goes into links, and folders differ between machines.
    const name = baseName(whole);
    const path = sources.filter((source) => source.path.endsWith(name)).length === 1 ? name : whole;
    onChange(withCorrection(reading, { path, [part]: text || null }));
  };
  return (
    <div class="stack">
      <div class="row">
        Read names by a pattern
        <Typed
          label="Pattern of file names"
          placeholder="p{subject}_r{run}"
          text={reading.pattern ?? ''}
          onCommit={(text) => {
            onChange({ ...reading, pattern: text || null });
          }}
        />
      </div>
      <div class="scroller">
        <table>
          <thead>
            <tr>
              <th scope="col">File</th>
              {PARTS.map(([part, title]) => (
                <th key={part} scope="col">
                  {title}
                </th>
              ))}
              <th scope="col">
                <span class="visually-hidden">Close</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {sources.slice(0, shown).map(({ path, identity }) => (
              <tr key={path}>
                <td>{path}</td>
                {PARTS.map(([part, title]) => (
                  <td key={part}>
                    <Typed
                      label={`${title} of ${path}`}
                      text={identity[part]}
                      onCommit={(text) => {
                        correct(path, part, text);
                      }}
                    />
                  </td>
                ))}
                <td>
                  {files.value.some((file) => file.path === path) && (
                    <button
                      type="button"
                      class="quiet"
                      aria-label={`Close ${path}`}
                      onClick={() => {
                        removeFiles([path]);
                      }}
                    >
                      ×
                    </button>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {shown < sources.length && (
          <button
            type="button"
            class="quiet"
            onClick={() => {
              setShown(shown + ROWS_AT_ONCE);
            }}
          >
            Show more
          </button>
        )}
      </div>
    </div>
  );
}

function summaryOf({ sources, published }: Listing): string {
  const subjects = distinct([...sources, ...published].map(({ identity }) => identity.subject).filter(Boolean));
  const noun =
    published.length > sources.length ? 'table' : files.value.some(isSimulated) ? 'simulated recording' : 'recording';
  const count = sources.length + published.length;
  if (count === 0) return `${formatCount(files.value.length, 'file')} open.`;
  return `${formatCount(count, noun)}${subjects.length > 0 ? ` of ${formatCount(subjects.length, 'subject')}` : ''}, on this device.`;
}

/** What the open files hold, what was left out, and the place to correct whose recording is whose. */
export function Found({ reading, onChange, problems = [] }: ReadingProps & { problems?: Problem[] }): JSX.Element {
  const listing = useListing(reading);
  const [correcting, setCorrecting] = useState(false);
  const all = [...listing.problems, ...problems];
  return (
    <section class="found panel" aria-label="Open files">
      <div class="row">
        <p>{summaryOf(listing)}</p>
        <button
          type="button"
          class="quiet"
          aria-expanded={correcting}
          onClick={() => {
            setCorrecting(!correcting);
          }}
        >
          Check subjects and runs
        </button>
        <FilePicker class="quiet">Add files</FilePicker>
        <FilePicker class="quiet" folder>
          Add a folder
        </FilePicker>
        <CloseAll />
      </div>
      {correcting && <Corrections sources={listing.sources} reading={reading} onChange={onChange} />}
      <TableQuestion problems={all} reading={reading} onChange={onChange} />
      <FileProblems problems={all.filter(({ code }) => code !== 'needs_answer')} />
    </section>
  );
}
