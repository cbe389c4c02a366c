import type { JSX } from 'preact';

const QUANTITY = /(\bp [<=] [\d.]*\d|\d[\d.,]* (?:%|(?:m?s|Hz|µV|min)\b))/;

/** Text in which no line ends between a number and its unit. It copies as it was given. */
export function Words({ text }: { text: string }): JSX.Element {
  return (
    <>
      {text.split(QUANTITY).map((part, at) =>
        at % 2 === 0 ? (
          part
        ) : (
          <span key={at} class="unbroken">
            {part}
          </span>
        ),
      )}
    </>
  );
}
