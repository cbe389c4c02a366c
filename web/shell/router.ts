import { signal } from '@preact/signals';

/** "#/lessons/filters?slide=2" has the page "lessons", the rest "filters" and a query. */
export interface Route {
  page: string;
  rest: string;
  query: URLSearchParams;
}

function current(): Route {
  const [path = '', query] = location.hash.replace(/^#\/?/, '').split('?');
  const [page = '', ...rest] = path.split('/');
  return { page: page || 'home', rest: rest.join('/'), query: new URLSearchParams(query) };
}

export const route = signal(current());

addEventListener('hashchange', () => {
  route.value = current();
});

export function hrefOf(path: string, query: Record<string, string> = {}): string {
  return `#/${path}?${String(new URLSearchParams(query))}`.replace(/\?$/, '');
}

/** Takes effect at once, where following a link would wait for an event. */
export function navigate(href: string): void {
  history.pushState(null, '', href);
  route.value = current();
}
