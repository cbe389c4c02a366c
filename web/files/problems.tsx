import type { JSX } from 'preact';
import type { Problem } from '../../wasm/api/errors.ts';
import { distinct } from '../figures/values.ts';
import { formatCount } from '../figures/format.ts';
import './files.css';
import { baseName } from './local-file.ts';

const sentenceOf = ({ file, message }: Problem): string =>
  message.includes(baseName(file)) ? message : `${baseName(file)}: ${message}`;

/** The files that were left out, and why. */
export function FileProblems({ problems }: { problems: Problem[] }): JSX.Element | null {
  const sentences = distinct(problems.map(sentenceOf));
  return sentences.length === 0 ? null : (
    <div class="caution problems" role="status" tabindex={0}>
      <strong>{formatCount(sentences.length, 'file')} left out</strong>
      {sentences.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
    </div>
  );
}
