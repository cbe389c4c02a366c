import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  exportParts,
  fileFromBytes,
  filesAt,
  type NdArray,
  readSignals,
  type RecordingSamples,
  type Report,
  resolveRecipe,
} from '../../wasm/api/node.ts';
import { assertClose, physioNetRun, realData } from '../inputs.ts';
import { type Bench, defineJob, type Job, type Peer, type Size } from '../job.ts';
import { brainVisionFiles, edfOfLength, eeglabFiles, type Files, graspFiles, SECONDS } from '../recording-files.ts';
import { wholeRun } from '../whole-run.ts';

const GRASP_ROWS = { small: 5000, reference: 180_000, large: 1_800_000 };
const MNE = { name: 'MNE', goal: 2, run: 'readers.mne_read' };

interface Reading {
  name: string;
  peers: Peer<NdArray<Float64Array>>[];
  sizes?: Size[];
  describe?: (size: Size) => string;
  files: (bench: Bench) => Files | Promise<Files>;
}

const physioNet = (size: Size): Uint8Array => edfOfLength(physioNetRun(1, 3), SECONDS[size]);

async function withPhysioNet({ session, size }: Bench): Promise<string> {
  await session.add([fileFromBytes('a.edf', physioNet(size))]);
  return 'a.edf';
}

async function recordingFor(bench: Bench): Promise<RecordingSamples> {
  return readSignals(bench.session, await withPhysioNet(bench));
}

function publicFiles(folder: string, ...names: string[]): Files {
  return Object.fromEntries(names.map((name) => [name, readFileSync(realData('formats', folder, name))]));
}

function written({ scratch }: Bench, files: Files): string[] {
  return Object.entries(files).map(([name, content]) => {
    writeFileSync(join(scratch, name), content);
    return join(scratch, name);
  });
}

const inWords = (size: Size): string => `64 channels × ${String(SECONDS[size])} s at 160 Hz`;

/** From a path on disk to the events and all EEG samples. The peers give the first channel back. */
function readingJob({ name, peers, sizes, describe = inWords, files }: Reading): Job {
  return defineJob<RecordingSamples, NdArray<Float64Array>>({
    name,
    sizes,
    async prepare(bench) {
      const { session, size } = bench;
      const paths = written(bench, await files(bench));
      return {
        description: describe(size),
        ours: {
          async api() {
            session.remove();
            await session.add(filesAt(...paths));
            return readSignals(session, basename(paths[0] ?? ''));
          },
        },
        input: { path: paths[0] },
        peers,
        agree({ samples, offsets: [offset = 0] }, theirs) {
          assertClose(
            samples.data.subarray(0, samples.shape[1]).map((value) => value + offset),
            theirs.data,
            1e-6,
          );
        },
      };
    },
  });
}

/** The least that a user does with a file, through every interface: its band powers, drawn. */
function spectrumJob({ name, sizes = ['reference', 'large'], describe = inWords, files }: Reading): Job {
  return defineJob<Report, number[]>({
    name: name.replace('read', 'spectrum'),
    extra: true,
    sizes,
    async prepare(bench) {
      const paths = written(bench, await files(bench));
      return {
        ...wholeRun(bench, resolveRecipe('explore/spectrum'), paths),
        description: `band powers of ${describe(bench.size)}`,
        input: { paths: paths.slice(0, 1) },
        peers: [{ name: 'MNE, SciPy', run: 'cleaning.band_powers' }],
        agree({ metrics }, theirs) {
          assertClose(Object.values(metrics).map(Number), theirs, 1e-5);
        },
      };
    },
  });
}

const readings: Reading[] = [
  {
    name: 'read-edf',
    peers: [
      { ...MNE, goal: 5 },
      { name: 'edfio', goal: 2, run: 'readers.edfio_read' },
    ],
    files: ({ size }) => ({ 'a.edf': physioNet(size) }),
  },
  {
    name: 'read-bdf',
    peers: [MNE],
    files: async (bench) => ({
      'a.bdf': Buffer.concat([...exportParts(bench.session, await withPhysioNet(bench), { format: 'bdf' })]),
    }),
  },
  {
    name: 'read-brainvision',
    peers: [MNE],
    files: async (bench) => brainVisionFiles(await recordingFor(bench), false),
  },
  {
    name: 'read-brainvision-ascii',
    peers: [MNE],
    files: async (bench) => brainVisionFiles(await recordingFor(bench), true),
  },
  { name: 'read-eeglab', peers: [MNE], files: async (bench) => eeglabFiles(await recordingFor(bench)) },
  {
    name: 'read-eeglab-hdf5',
    peers: [MNE],
    sizes: ['reference'],
    describe: () => 'MAT 7.3, 32 channels × 238 s at 128 Hz',
    files: () => publicFiles('mne-testing', 'test_raw_h5.set', 'test_raw.fdt'),
  },
  {
    name: 'read-deap',
    peers: [{ name: 'pickle', run: 'readers.pickle_read' }],
    sizes: ['reference'],
    describe: () => "two trials in DEAP's layout",
    files: () => publicFiles('deap-layout', 's01.dat'),
  },
  {
    name: 'read-csv',
    peers: [{ name: 'pandas', goal: 3, run: 'readers.pandas_read' }],
    describe: (size) => `a grasp-and-lift series of ${String(GRASP_ROWS[size])} rows, with its events`,
    files: ({ size }) => graspFiles(realData('grasp', 'subj1_series1'), GRASP_ROWS[size]),
  },
];

const readByMne = readings.filter(({ peers }) => peers[0]?.name === 'MNE');

export default [...readings.map(readingJob), ...readByMne.map(spectrumJob)];
