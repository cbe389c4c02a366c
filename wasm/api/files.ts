import type { Problem } from './errors.ts';
import type { Session } from './session.ts';

export type VoltageUnit = 'nV' | 'uV' | 'mV' | 'V';

/** What a file doesn't say for itself. */
export interface Answers {
  rate?: number | null;
  unit?: VoltageUnit | null;
  /** The path of a table or an EDF+ file that holds the events. */
  events?: string | null;
  /** The path of a .locs, .sfp or .tsv file that holds the electrodes' positions. */
  positions?: string | null;
}

/** Numbers have no leading zeros, and what is unknown is empty. */
export interface Identity {
  subject: string;
  session: string;
  task: string;
  run: string;
}

export interface Correction extends Answers, Partial<Record<keyof Identity, string | null>> {
  /** The file's path, or the end of it. */
  path: string;
}

/** A recipe's "data.reading". */
export interface Reading extends Answers {
  /** Such as "p{subject}_r{run}". */
  pattern?: string | null;
  triggerMask?: number | null;
  files?: Correction[] | null;
}

export interface ListedRecording {
  path: string;
  format: string;
  identity: Identity;
  companions: string[];
}

export interface ListedFeatures {
  path: string;
  identity: Identity;
  level: number;
  duration: number;
}

export interface Listing {
  sources: ListedRecording[];
  published: ListedFeatures[];
  problems: Problem[];
}

export interface ChannelInfo {
  name: string;
  type: 'eeg' | 'eog' | 'emg' | 'ecg' | 'stim' | 'misc';
  unit: string;
  sampleRate: number;
  samples: number;
  bad: boolean;
  /** A unit vector: x to the right ear, y to the nose, z up. */
  position?: [number, number, number];
  /** Where the position lies on a topomap. */
  projected?: [number, number];
  mean?: number;
  sd?: number;
}

export interface RecordingInfo extends ListedRecording {
  simulated: boolean;
  channels: ChannelInfo[];
  segments: { start: number; duration: number; leadIn?: number; ratings?: Record<string, number> }[];
  /** `meaning` is what the label stands for in this run, where the data set is known. */
  events: { onset: number; duration: number; label: string; meaning?: string }[];
  warnings: string[];
}

/** What the session's files hold. It looks only at the start of each. */
export function listRecordings(session: Session, reading: Reading = {}): Listing {
  return session.request<Listing>('list-recordings', { reading }).value;
}

/** A recording's channels, segments and events. `stats` adds each channel's mean and standard deviation. */
export function describeRecording(
  session: Session,
  path: string,
  options: { reading?: Reading; stats?: boolean } = {},
): RecordingInfo {
  return session.request<RecordingInfo>('describe-recording', { path, ...options }).value;
}
