import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useAnswer } from '../engine/use-answer.ts';
import { Fault } from '../shell/fault.tsx';
import { route } from '../shell/router.ts';
import { useTitle } from '../shell/title.ts';
import './lessons.css';
import { builtInLessons, courseLessons, type Lesson } from './library.ts';
import { endLessonEngines } from './live-recipe.tsx';
import { Markdown } from './markdown.tsx';
import { hrefOfLesson, Presentation } from './presentation.tsx';

function Contents({ lessons, fault }: { lessons: Lesson[]; fault?: string }): JSX.Element {
  useTitle('Lessons');
  return (
    <div class="column">
      <header class="page-head">
        <h1>Lessons</h1>
        <p class="lede">
          Each has something to drag, a question and its answer. The figures are computed as you watch.
        </p>
      </header>
      {fault && <Fault>{fault}</Fault>}
      <ol class="index">
        {lessons.map((lesson) => (
          <li key={lesson.name}>
            <a href={hrefOfLesson(lesson)}>{lesson.title}</a>
            <p class="muted">{lesson.summary}</p>
          </li>
        ))}
      </ol>
    </div>
  );
}

function LessonView({ lesson, next }: { lesson: Lesson; next?: Lesson }): JSX.Element {
  const slide = Number(route.value.query.get('slide'));
  useTitle(lesson.title);
  useEffect(() => endLessonEngines, []);
  if (slide > 0) return <Presentation lesson={lesson} slide={slide} />;
  return (
    <article class={window === top ? 'lesson column' : 'lesson column framed'}>
      <header class="page-head">
        <p class="eyebrow">Lesson</p>
        <h1>{lesson.title}</h1>
        <a class="button" href={hrefOfLesson(lesson, 1)}>
          Present
        </a>
      </header>
      {lesson.parts.map((part, at) => (
        <div key={at} class="lesson-part prose">
          <Markdown tokens={part} />
        </div>
      ))}
      {next && (
        <p>
          Next: <a href={hrefOfLesson(next)}>{next.title}</a>
        </p>
      )}
    </article>
  );
}

export default function Lessons(): JSX.Element | null {
  const { value: course = [], problem, pending } = useAnswer(courseLessons, []);
  if (pending) return null;
  const lessons = [...course, ...builtInLessons.filter(({ name }) => !course.some((own) => own.name === name))];
  const wanted = route.value.rest;
  const index = lessons.findIndex(({ name }) => encodeURIComponent(name) === wanted);
  const lesson = lessons[index];
  const fault = problem?.message ?? (wanted && `There is no lesson “${wanted}”.`);
  return lesson ? (
    <LessonView lesson={lesson} next={lessons[index + 1]} />
  ) : (
    <Contents lessons={lessons} fault={fault} />
  );
}
