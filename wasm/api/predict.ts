import type { DataSettings } from './recipe.ts';
import type { Report } from './report.ts';
import type { RunOptions } from './run.ts';
import type { Session } from './session.ts';

export interface PredictOptions extends Pick<RunOptions, 'signal' | 'onProgress'> {
  /** Which of the session's recordings to take; without it, all. */
  data?: DataSettings;
  /** The events to cut epochs around, where they are not those that the model was trained on. */
  events?: string[];
}

/** The kind of recipe that trained a saved model: "decode" or "detect". */
export function kindOfModel(session: Session, model: Uint8Array): string {
  return session.request<string>('model/kind', {}, { model }).value;
}

/**
 * Applies a saved decoder. The report's table "predictions" has a row for each epoch, and "guesses" ranks the classes
 * for each recording, unless the recordings hold several.
 */
export function predict(session: Session, model: Uint8Array, options: PredictOptions = {}): Promise<Report> {
  const { data, events, ...control } = options;
  return session.run({ format: 1, kind: 'predict', title: 'Predictions', data, events }, { ...control, saved: model });
}
