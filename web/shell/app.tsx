import type { ComponentType, JSX } from 'preact';
import { useErrorBoundary, useLayoutEffect, useRef } from 'preact/hooks';
import { problemOf } from '../../wasm/api/errors.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { Fault } from './fault.tsx';
import { notice } from './notices.ts';
import { hrefOf, route } from './router.ts';
import './shell.css';

/** Each folder that has a page.tsx is a route of that name. */
const PAGES = import.meta.glob<ComponentType>('../*/page.tsx', { import: 'default' });

const MENU = {
  'motor-imagery': 'Left or right?',
  grasp: 'Grasp and lift',
  biometrics: 'Who is this?',
  workbench: 'Workbench',
  lessons: 'Lessons',
  verify: 'Verify',
};

function Failure({ message }: { message: string }): JSX.Element {
  return (
    <div class="stack">
      <h1>This page can’t be shown</h1>
      <Fault>{message}</Fault>
      <p>
        Your open files are kept. <a href="#/">Go to the start.</a>
      </p>
    </div>
  );
}

function Page({ name }: { name: string }): JSX.Element | null {
  const [crash] = useErrorBoundary() as [unknown, () => void];
  const load = PAGES[`../${name}/page.tsx`] ?? (() => Promise.reject(new Error(`Sulcus has no page “${name}”.`)));
  const { value: Loaded, problem = crash ? problemOf(crash) : undefined } = useAnswer(load, []);
  if (problem) return <Failure message={problem.message} />;
  return Loaded ? <Loaded /> : null;
}

function Masthead({ page }: { page: string }): JSX.Element {
  return (
    <header class="masthead">
      <a class="brand" href="#/">
        <svg viewBox="0 0 32 20" aria-hidden="true">
          <path d="M1 7c4 0 4-4 8-4s3 14 7 14 3-14 7-14 4 4 8 4" />
        </svg>
        Sulcus
      </a>
      <nav aria-label="Pages">
        {Object.entries(MENU).map(([name, title]) => (
          <a key={name} href={hrefOf(name)} aria-current={name === page ? 'page' : undefined}>
            {title}
          </a>
        ))}
      </nav>
    </header>
  );
}

export function App(): JSX.Element {
  const { page, rest } = route.value;
  const main = useRef<HTMLElement>(null);
  const visits = useRef(0);
  useLayoutEffect(() => {
    if (visits.current++ === 0) return;
    main.current?.focus();
    scrollTo(0, 0);
  }, [page, rest]);
  return (
    <>
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <Masthead page={page} />
      <main ref={main} tabindex={-1}>
        <Page key={`${page}/${rest}`} name={page} />
      </main>
      <footer class="colophon muted">
        Sulcus computes on this device, and uploads nothing. It is free software under the MIT licence.
      </footer>
      {notice.value && (
        <div class="notice fault" role="alert">
          <p>{notice.value}</p>
          <button type="button" class="quiet" onClick={() => (notice.value = '')}>
            Dismiss
          </button>
        </div>
      )}
    </>
  );
}
