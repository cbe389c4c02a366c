import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Problem } from '../../wasm/api/errors.ts';
import type { Reading, VoltageUnit } from '../../wasm/api/files.ts';
import { engine } from '../engine/client.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { withCorrection } from '../files/corrections.ts';
import './table-question.css';

const UNITS: [VoltageUnit, string][] = [
  ['uV', 'microvolts (µV)'],
  ['mV', 'millivolts (mV)'],
  ['V', 'volts (V)'],
  ['nV', 'nanovolts (nV)'],
];
const MOST_COLUMNS = 12;

interface Props {
  /** Those whose code is "needs_answer" are asked, one at a time. */
  problems: Problem[];
  reading?: Reading;
  onChange: (reading: Reading) => void;
}

function Preview({ path }: { path: string }): JSX.Element | null {
  const { value } = useAnswer(() => engine.call('previewTable', path), [path]);
  if (!value) return null;
  return (
    <div class="preview" tabindex={0} role="region" aria-label={`The first rows of ${path}`}>
      <table>
        <thead>
          <tr>
            {value.headings.slice(0, MOST_COLUMNS).map((heading, column) => (
              <th key={column} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {value.rows.map((row, index) => (
            <tr key={index}>
              {row.slice(0, MOST_COLUMNS).map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Question({
  question,
  others,
  reading = {},
  onChange,
}: Omit<Props, 'problems'> & { question: Problem; others: number }): JSX.Element {
  const asksRate = question.key.endsWith('.rate');
  const [text, setText] = useState('');
  const [forAll, setForAll] = useState(true);
  const submit = (event: Event): void => {
    event.preventDefault();
    const answer = asksRate ? { rate: Number(text) } : { unit: text as VoltageUnit };
    onChange(
      others > 0 && forAll ? { ...reading, ...answer } : withCorrection(reading, { path: question.file, ...answer }),
    );
  };
  const field = {
    required: true,
    value: text,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => {
      setText(currentTarget.value);
    },
  };
  return (
    <form class="table-question" onSubmit={submit}>
      <p>
        <strong>{question.file}</strong> doesn’t state {asksRate ? 'its sampling rate' : 'the unit of its values'}.
      </p>
      <Preview path={question.file} />
      <div class="row">
        {asksRate ? (
          <label>
            Samples a second <input type="number" min="0.001" max="1000000" step="any" {...field} /> Hz
          </label>
        ) : (
          <label>
            The values are in{' '}
            <select {...field}>
              <option value="">choose…</option>
              {UNITS.map(([unit, name]) => (
                <option key={unit} value={unit}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        )}
        {others > 0 && (
          <label>
            <input
              type="checkbox"
              checked={forAll}
              onChange={() => {
                setForAll(!forAll);
              }}
            />{' '}
            for all {others + 1} such files
          </label>
        )}
        <button class="primary">Read the table</button>
      </div>
    </form>
  );
}

/** Shows the start of a table that leaves its rate or unit open, and puts the answer into the recipe's reading. */
export function TableQuestion({ problems, reading, onChange }: Props): JSX.Element | null {
  const questions = problems.filter(({ code }) => code === 'needs_answer');
  const [question] = questions;
  if (!question) return null;
  const files = new Set(questions.filter(({ key }) => key === question.key).map(({ file }) => file));
  return (
    <Question
      key={question.file + question.key}
      question={question}
      others={files.size - 1}
      reading={reading}
      onChange={onChange}
    />
  );
}
