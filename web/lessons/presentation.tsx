import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { hrefOf, navigate } from '../shell/router.ts';
import type { Lesson } from './library.ts';
import { Markdown } from './markdown.tsx';

const STEPS: Record<string, number> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

export const hrefOfLesson = ({ name }: Lesson, slide?: number): string =>
  hrefOf(`lessons/${encodeURIComponent(name)}`, slide === undefined ? {} : { slide: String(slide) });

/** One part of a lesson at a time, in large type. `slide` counts from 1. */
export function Presentation({ lesson, slide }: { lesson: Lesson; slide: number }): JSX.Element {
  const move = (step: number): void => {
    if (lesson.parts[slide + step - 1]) navigate(hrefOfLesson(lesson, slide + step));
  };
  useEffect(() => {
    const onKey = ({ key, target }: KeyboardEvent): void => {
      const step = STEPS[key];
      if (key === 'Escape') navigate(hrefOfLesson(lesson));
      // A slider that has the focus takes these keys itself.
      else if (step && !(target instanceof HTMLInputElement)) move(step);
    };
    addEventListener('keydown', onKey);
    return () => {
      removeEventListener('keydown', onKey);
    };
  });
  return (
    <article class="presentation">
      <h1 class={slide === 1 ? undefined : 'eyebrow'}>{lesson.title}</h1>
      <div key={slide} class="lesson-part prose">
        <Markdown tokens={lesson.parts[slide - 1] ?? []} />
      </div>
      <nav class="row" aria-label="Slides">
        <button
          type="button"
          disabled={slide <= 1}
          onClick={() => {
            move(-1);
          }}
        >
          Back
        </button>
        <span class="muted" role="status">
          {slide} of {lesson.parts.length}
        </span>
        <button
          type="button"
          disabled={slide >= lesson.parts.length}
          onClick={() => {
            move(1);
          }}
        >
          Next
        </button>
        <a class="button" href={hrefOfLesson(lesson)}>
          End
        </a>
      </nav>
    </article>
  );
}
