import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { engine } from '../engine/client.ts';
import { DropZone } from '../files/drop-zone.tsx';
import { files } from '../files/store.ts';
import { attempt } from '../shell/notices.ts';
import { hrefOf, navigate } from '../shell/router.ts';
import { useTitle } from '../shell/title.ts';
import { Emblem, type EmblemName } from './emblems.tsx';
import './home.css';

const STUDIES: { page: EmblemName; field: string; title: string; text: string }[] = [
  {
    page: 'motor-imagery',
    field: 'Motor imagery',
    title: 'Left or right?',
    text: 'Train on real movements of the fists, and tell which hand a person only imagines moving.',
  },
  {
    page: 'grasp',
    field: 'Event detection',
    title: 'Grasp and lift',
    text: 'Train a network to follow a reach, a grasp and a lift as they happen, from the past alone.',
  },
  {
    page: 'biometrics',
    field: 'Biometrics',
    title: 'Who is this?',
    text: 'Name a person from a second or two of their EEG, and see whether it still works in another run.',
  },
];

const TOOLS = [
  { page: 'workbench', title: 'Workbench', text: 'Look at, clean and explore any recording.' },
  { page: 'lessons', title: 'Lessons', text: 'Learn EEG by dragging things, from filters to leakage.' },
  { page: 'run', title: 'Run a recipe', text: 'Open a saved analysis, or start from a built-in one.' },
  { page: 'verify', title: 'Verify a report', text: 'Rerun someone’s analysis, and compare every number.' },
];

/** The page that suits what was opened. Any other recordings are best looked at first. */
async function pageForFiles(): Promise<string> {
  if (files.value.some(({ path }) => /report[^/]*\.json$/i.test(path))) return 'verify';
  const { sources, published } = await engine.call('listRecordings');
  if (published.length > 0 || sources.some(({ format }) => /deap/i.test(format))) return 'biometrics';
  if (sources.some(({ path }) => /series\d+_data/i.test(path))) return 'grasp';
  return sources.some(({ path }) => /S\d{3}R(0[3-9]|1\d)\.edf$|task-motion|^simulated\//i.test(path))
    ? 'motor-imagery'
    : 'workbench';
}

function useOpeningOfNewFiles(): void {
  const open = files.value;
  const atFirst = useRef(open);
  // Study 1's code is fetched ahead of the drop, as the engine is.
  useEffect(() => void import('../motor-imagery/page.tsx'), []);
  useEffect(() => {
    if (open !== atFirst.current && open.length > 0) {
      attempt(async () => {
        navigate(hrefOf(await pageForFiles()));
      });
    }
  }, [open]);
}

export default function Home(): JSX.Element {
  useTitle('An EEG laboratory in a web page');
  useOpeningOfNewFiles();
  return (
    <div class="home">
      <section class="hero">
        <div class="page-head">
          <h1>An EEG laboratory in a web page</h1>
          <p class="lede">
            Sulcus reads your recordings, maps them and decodes them, and says plainly what a score proves. There is
            nothing to install, and nothing is uploaded.
          </p>
        </div>
        <DropZone simulation={{ layout: 'motor-imagery' }} />
      </section>
      <section class="stack">
        <h2>Three studies, as published and done soundly</h2>
        <ul class="cards">
          {STUDIES.map(({ page, field, title, text }, index) => (
            <li key={page} class="card">
              <Emblem name={page} />
              <p class="eyebrow">
                Study {index + 1} · {field}
              </p>
              <h3>
                <a href={hrefOf(page)}>{title}</a>
              </h3>
              <p class="muted">{text}</p>
            </li>
          ))}
        </ul>
      </section>
      <ul class="tools">
        {TOOLS.map(({ page, title, text }) => (
          <li key={page}>
            <a href={hrefOf(page)}>{title}</a>
            <p class="muted">{text}</p>
          </li>
        ))}
      </ul>
    </div>
  );
}
