import { Lexer, type MarkedToken } from 'marked';
import { fetchBlob, fetchIndex, siteUrl } from '../files/fetch.ts';

export interface Lesson {
  /** In its address. */
  name: string;
  title: string;
  /** Its first paragraph. */
  summary: string;
  /** What stands before the first second-level heading, and then what each one starts. */
  parts: MarkedToken[][];
}

const BUILT_IN = import.meta.glob<string>('../../examples/lessons/*.md', {
  eager: true,
  query: '?raw',
  import: 'default',
});

export const tokensOf = (markdown: string): MarkedToken[] => Lexer.lex(markdown) as MarkedToken[];

function parseLesson(name: string, markdown: string): Lesson {
  const tokens = tokensOf(markdown).filter(({ type }) => type !== 'space');
  const heading = tokens.filter((token) => token.type === 'heading').find(({ depth }) => depth === 1);
  const parts: MarkedToken[][] = [[]];
  for (const token of tokens.filter((other) => other !== heading)) {
    if (token.type === 'heading' && token.depth === 2) parts.push([]);
    parts.at(-1)?.push(token);
  }
  return {
    name,
    title: heading?.text ?? name,
    summary: tokens.find((token) => token.type === 'paragraph')?.text ?? '',
    parts,
  };
}

/** A file's number gives the order, and is no part of the name. */
export const builtInLessons = Object.entries(BUILT_IN).map(([path, text]) =>
  parseLesson(path.replace(/^.*\/\d+-|\.md$/g, ''), text),
);

async function fetchLesson(file: string): Promise<Lesson> {
  return parseLesson(file.replace(/\.md$/i, ''), await (await fetchBlob(siteUrl('lessons', file))).text());
}

/** Those that a lecturer has put beside the page. */
export async function courseLessons(): Promise<Lesson[]> {
  return Promise.all((await fetchIndex<{ lessons: string[] }>('lessons')).lessons.map(fetchLesson));
}
