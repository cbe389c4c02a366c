import type { Problem } from './errors.ts';
import type { NdArray } from './nd-array.ts';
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
  bad: boolean;
  /** A unit vector: x to the right ear, y to the nose, z up. */
  position?: [number, number, number];
  /** Where the position lies on a topomap. */
  projected?: [number, number];
}

export interface HeaderInfo {
  identity: Identity;
  simulated: boolean;
  channels: ChannelInfo[];
  segments: { start: number; duration: number; leadIn?: number; ratings?: Record<string, number> }[];
  /** `meaning` is what the label stands for in this run, where the data set is known. */
  events: { onset: number; duration: number; label: string; meaning?: string }[];
  warnings: string[];
}

export interface RecordingInfo extends ListedRecording, HeaderInfo {
  channels: (ChannelInfo & { samples: number; mean?: number; sd?: number })[];
}

export interface RecordingSamples {
  sampleRate: number;
  channels: string[];
  /** A row for each channel, with segments end to end. Voltages are in µV. */
  samples: NdArray<Float32Array>;
  /** A channel's true values are its samples plus its offset, which is zero unless it is large. */
  offsets: number[];
}

export interface TablePreview {
  headings: string[];
  rows: string[][];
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

/** Channels of one rate: by default all samples of the EEG channels. */
export function readSignals(
  session: Session,
  path: string,
  options: { reading?: Reading; channels?: string[]; first?: number; count?: number } = {},
): RecordingSamples {
  const { value, arrays } = session.request<Omit<RecordingSamples, 'samples'>, Pick<RecordingSamples, 'samples'>>(
    'read-signals',
    { path, ...options },
  );
  return { ...value, ...arrays };
}

/** The first rows of a table, to show beside a question about it. */
export function previewTable(session: Session, path: string): TablePreview {
  return session.request<TablePreview>('preview-table', { path }).value;
}
