import { csvCell } from './csv-cell.ts';
import { endPlayback, nextPassage, type Passage, type PlaybackOptions, startPlayback } from './detector.ts';
import type { Progress } from './run.ts';
import type { Session } from './session.ts';

const SAMPLES_AT_ONCE = 8192;

export interface SubmissionOptions extends Omit<PlaybackOptions, 'threshold'> {
  onProgress?: (progress: Progress) => unknown;
}

function rowsOf({ file, firstId, probabilities }: Passage): string {
  const [samples = 0, targets = 0] = probabilities.shape;
  const stem = file.replace(/(_data)?\.\w+$/i, '');
  let text = '';
  for (let sample = 0; sample < samples; sample++) {
    text += csvCell(`${stem}_${firstId + sample}`);
    for (const probability of probabilities.data.subarray(sample * targets, (sample + 1) * targets)) {
      text += `,${probability.toPrecision(5)}`;
    }
    text += '\n';
  }
  return text;
}

/** A detector's probabilities for each sample of the session's recordings, as pieces of a CSV file in Kaggle's layout. */
export async function* submissionCsv(
  session: Session,
  model: Uint8Array,
  options: SubmissionOptions = {},
): AsyncGenerator<string> {
  const { onProgress, ...playback } = options;
  const { handle, info } = startPlayback(session, model, playback);
  try {
    let heading = `${['id', ...info.targets].map(csvCell).join(',')}\n`;
    for (let passage; (passage = nextPassage(session, handle, SAMPLES_AT_ONCE)); heading = '') {
      yield heading + rowsOf(passage);
      await onProgress?.({ stage: passage.file, fraction: passage.fraction, secondsLeft: null });
    }
  } finally {
    endPlayback(session, handle);
  }
}
