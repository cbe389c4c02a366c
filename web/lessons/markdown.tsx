import type { MarkedToken, Token, Tokens } from 'marked';
import { type ComponentChildren, h, type JSX } from 'preact';
import { Words } from '../blocks/words.tsx';
import { siteUrl } from '../files/fetch.ts';
import { tokensOf } from './library.ts';
import { LiveRecipe } from './live-recipe.tsx';

const TAGS = { paragraph: 'p', blockquote: 'blockquote', strong: 'strong', em: 'em', del: 'del', list_item: 'li' };

/** The first paragraph asks, and the rest is the answer. */
function Question({ text }: { text: string }): JSX.Element {
  const tokens = tokensOf(text.trim());
  return (
    <div class="question prose">
      <Markdown tokens={tokens.slice(0, 1)} />
      <details>
        <summary>Show the answer</summary>
        <div class="prose">
          <Markdown tokens={tokens.slice(1)} />
        </div>
      </details>
    </div>
  );
}

function Code({ lang, text }: Tokens.Code): JSX.Element {
  if (lang === 'recipe') return <LiveRecipe text={text} />;
  return lang === 'question' ? <Question text={text} /> : <pre>{text}</pre>;
}

function Table({ header, rows }: Tokens.Table): JSX.Element {
  const cells = (row: Tokens.TableCell[], tag: string) =>
    row.map(({ tokens }) => h(tag, null, <Markdown tokens={tokens} />));
  return (
    <table>
      <thead>
        <tr>{cells(header, 'th')}</tr>
      </thead>
      <tbody>
        {rows.map((row, at) => (
          <tr key={at}>{cells(row, 'td')}</tr>
        ))}
      </tbody>
    </table>
  );
}

function nodeOf(token: MarkedToken): ComponentChildren {
  const inner = 'tokens' in token && token.tokens ? <Markdown tokens={token.tokens} /> : undefined;
  switch (token.type) {
    case 'heading':
      return h(`h${Math.max(2, token.depth)}`, null, inner);
    case 'code':
      return <Code {...token} />;
    case 'table':
      return <Table {...token} />;
    case 'list':
      return h(token.ordered ? 'ol' : 'ul', null, <Markdown tokens={token.items} />);
    case 'link':
      return /^(https?:|mailto:|#)/i.test(token.href) ? (
        <a href={token.href} rel="noreferrer">
          {inner}
        </a>
      ) : (
        inner
      );
    case 'image':
      return <img src={siteUrl('lessons', token.href).href} alt={token.text} />;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'br':
    case 'hr':
      return h(token.type, null);
    case 'text':
    case 'escape':
      return inner ?? <Words text={token.text} />;
    case 'space':
    case 'def':
      return null;
    default:
      return token.type in TAGS ? h(TAGS[token.type as keyof typeof TAGS], null, inner) : token.raw;
  }
}

/** Builds elements from tokens and never from markup, so HTML in a lesson stays text. */
export function Markdown({ tokens }: { tokens: Token[] }): JSX.Element {
  return <>{(tokens as MarkedToken[]).map(nodeOf)}</>;
}
