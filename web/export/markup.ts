const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** XML has no way to write control characters, so they become spaces. */
const escape = (text: string): string => text.replace(/[&<>"]|\p{Cc}/gu, (character) => ENTITIES[character] ?? ' ');

/** Text that is markup already. All other text is escaped on its way into `html`. */
export class Markup {
  constructor(readonly text: string) {}
}

type Content = Markup | string | number | Content[];

function textOf(content: Content): string {
  if (Array.isArray(content)) {
    return content.map(textOf).join('');
  }
  return content instanceof Markup ? content.text : escape(String(content));
}

export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(String.raw({ raw: parts }, ...contents.map(textOf)));
}

/** Well-formed XML, and the same from a browser's DOM as from the command line's, whose own serialisers differ. */
export function serialise(node: Node): Markup {
  if (node.nodeType !== node.ELEMENT_NODE) {
    return markup`${node.textContent ?? ''}`;
  }
  const { localName, attributes, childNodes } = node as Element;
  const pairs = Array.from(attributes, ({ name, value }) => markup` ${name}="${value}"`);
  return markup`<${localName}${pairs}>${Array.from(childNodes, serialise)}</${localName}>`;
}
