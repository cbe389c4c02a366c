import { basename } from 'node:path';
import type { Command } from 'commander';
import {
  describeRecording,
  type Identity,
  type Listing,
  listRecordings,
  problemOf,
  type Reading,
  type RecordingInfo,
  type Session,
  SulcusError,
} from '../../api/node.ts';
import { jsonOption } from '../options.ts';
import { addReadingOptions, namingOptions, type ReadingOptions, withRecordings } from '../reading-options.ts';
import { alignedRows, print, printJson, warn } from '../terminal.ts';

interface Options extends ReadingOptions {
  stats?: boolean;
  json?: boolean;
}

const MOST_LABELS = 30;

const short = (value: number | null | undefined): string =>
  typeof value === 'number' ? String(Number(value.toPrecision(7))) : '–';
const counted = (count: number, noun: string): string => `${String(count)} ${noun}${count === 1 ? '' : 's'}`;
const secondsIn = ({ segments }: RecordingInfo): number => segments.reduce((sum, { duration }) => sum + duration, 0);

function whose({ subject, session, task, run }: Identity): string {
  return Object.entries({ subject, session, task, run })
    .filter(([, value]) => value)
    .map((part) => part.join(' '))
    .join(', ');
}

function channelTable({ channels }: RecordingInfo, stats: boolean): string {
  const rows = channels.map(({ name, type, bad, unit, sampleRate, samples, mean, sd }) => [
    name,
    bad ? `${type} (bad)` : type,
    unit,
    short(sampleRate),
    String(samples),
    ...(stats ? [short(mean), short(sd)] : []),
  ]);
  const headings = ['Channel', 'Type', 'Unit', 'Hz', 'Samples', ...(stats ? ['Mean', 'SD'] : [])];
  return alignedRows(
    [headings, ...rows],
    headings.map((_, column) => column > 2),
  );
}

function eventTable({ events }: RecordingInfo): string {
  const kinds = new Map<string, { count: number; meaning: string }>();
  for (const { label, meaning = '' } of events)
    kinds.set(label, { count: (kinds.get(label)?.count ?? 0) + 1, meaning });
  const rows = [...kinds].slice(0, MOST_LABELS).map(([label, { count, meaning }]) => [label, String(count), meaning]);
  const rest = kinds.size > MOST_LABELS ? `\n  and ${counted(kinds.size - MOST_LABELS, 'more label')}` : '';
  return alignedRows([['Event', 'Count', 'Meaning'], ...rows], [false, true]) + rest;
}

function recordingText(info: RecordingInfo, stats: boolean): string {
  const { path, format, simulated, identity, channels, segments, events, warnings } = info;
  return [
    `${path} (${format}${simulated ? ', simulated' : ''}): ${whose(identity)}\n` +
      `${counted(channels.length, 'channel')}, ${short(secondsIn(info))} s in ${counted(segments.length, 'segment')}, ${counted(events.length, 'event')}`,
    channels.length > 0 ? channelTable(info, stats) : '',
    events.length > 0 ? eventTable(info) : '',
    warnings.join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function folderText(recordings: RecordingInfo[], published: Listing['published']): string {
  const rows = recordings.map((info) => [
    info.path,
    whose(info.identity),
    String(info.channels.length),
    short(info.channels[0]?.sampleRate),
    short(secondsIn(info)),
    String(info.events.length),
  ]);
  const headings = ['File', 'Whose', 'Channels', 'Hz', 'Seconds', 'Events'];
  return [
    rows.length > 0
      ? alignedRows(
          [headings, ...rows],
          headings.map((_, column) => column > 1),
        )
      : '',
    published.length > 0 ? `${counted(published.length, 'file')} of wavelet features.` : '',
  ]
    .filter(Boolean)
    .join('\n\n');
}

function showFolder(session: Session, path: string, reading: Reading, { stats, json }: Options): void {
  const { sources, published, problems } = listRecordings(session, reading);
  const recordings = sources.flatMap((source) => {
    try {
      return describeRecording(session, source.path, { reading, stats });
    } catch (error) {
      problems.push(problemOf(error));
      return [];
    }
  });
  for (const { message } of problems) warn(`Left out: ${namingOptions(message)}`);
  if (recordings.length + published.length === 0)
    throw new SulcusError('bad_file', `${path} holds no recording that Sulcus can read.`, path);
  // Where there is one recording, as in a zip file, its own keys are there too.
  if (json) printJson({ ...(recordings.length === 1 && recordings[0]), recordings, published, problems });
  else print(folderText(recordings, published));
}

function show(path: string, options: Options): Promise<void> {
  const { stats = false, json } = options;
  return withRecordings(path, options, (session, reading) => {
    if (!session.files.some((file) => file.path === basename(path))) {
      showFolder(session, path, reading, options);
      return;
    }
    const info = describeRecording(session, basename(path), { reading, stats });
    if (json) printJson(info);
    else print(recordingText(info, stats));
  });
}

export default function register(program: Command): void {
  const command = program
    .command('info')
    .description("show a recording's channels and events, or what a folder holds")
    .argument('<path>', 'a file, a zip file, or a folder to search to any depth')
    .option('--stats', "add each channel's mean and standard deviation")
    .addOption(jsonOption());
  addReadingOptions(command).action(show);
}
