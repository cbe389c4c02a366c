import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { DropZone } from '../files/drop-zone.tsx';
import { useNewFiles } from '../files/use-new-files.ts';
import { hrefOf } from '../shell/router.ts';
import { useTitle } from '../shell/title.ts';
import { Emblem, type EmblemName } from './emblems.tsx';
import './home.css';
import { showFiles } from './show-files.ts';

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

export default function Home(): JSX.Element {
  useTitle('An EEG laboratory in a web page');
  useNewFiles(showFiles);
  // Study 1's code is fetched ahead of the drop, as the engine is.
  useEffect(() => void import('../motor-imagery/page.tsx'), []);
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
