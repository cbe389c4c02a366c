import {
  brainVision,
  bytesOf,
  deapPickle,
  edf,
  eeglab,
  featurePickle,
  mat,
  ramp,
  table,
  tal,
} from '../api/formats/make-files.ts';

const small = edf([{ values: ramp(4) }]);
const notes = { lists: [tal('+0') + tal('+0.5\x151', 'T0', 'EDGE boundary'), tal('+3')], samples: 20 };
const event = [
  { type: 'boundary', latency: 1.5 },
  { type: 1, latency: 2, duration: 1 },
];
const chanlocs = [
  { labels: 'C3', type: 'EEG', X: 0, Y: 1, Z: 1 },
  { labels: 'C4', theta: 90, radius: 0.25 },
];
const ids = (row) => table(ramp(6).map((index) => [`subj1_series1_${index + (index >> 2)}`, ...row(index)]));
const tensors = JSON.stringify({
  __metadata__: { format: '1' },
  w: { dtype: 'F32', shape: [1, 2], data_offsets: [0, 8] },
});
const bids = 'sub-1/sub-1_task-a';

/** For each parser, the sets of files that its fuzzing starts from. */
export const seeds = {
  edf: [
    { 'S001R03.edf': edf([{ values: ramp(8) }, notes], { kind: 'EDF+D' }) },
    { 'x1_2.bdf': edf([{ values: ramp(4) }, { label: 'Status', values: [0, 1, 0, 2] }], { bdf: true }) },
  ],
  pickle: [
    { 's01.dat': deapPickle(1, 2) },
    {
      'lvl_1/1/s01.sav': featurePickle([
        [1, 2],
        [3, 4],
      ]),
    },
    {
      's02.dat': Buffer.from(
        '\x80\x05\x8c\x07_codecs\x94\x8c\x06encode\x93\x8c\x02\xc3\xa9\x8c\x06latin1\x86R\x8c\x13numpy._core.numeric\x8c\x0b_frombuffer\x93(\x96\x01\0\0\0\0\0\0\0acnumpy\ndtype\nU\x02u1\x85RK\x01\x85U\x01CtR.',
        'latin1',
      ),
    },
  ],
  mat: [
    { 'a.set': mat({ EEG: eeglab({ pnts: 2, trials: 2, event, chanlocs }) }) },
    { 'a.set': mat(eeglab({ pnts: 2, data: 'a.fdt' })), 'a.fdt': bytesOf(new Float32Array(4)) },
    {
      's01.mat': mat({
        data: { shape: [2, 40, 1], values: new Float32Array(80) },
        labels: { shape: [2, 4], values: ramp(8) },
      }),
    },
  ],
  brainvision: [
    brainVision({ sections: ['[Coordinates]', 'Ch1=1,-45,0'], markers: ['New Segment,,4', 'Stimulus,S\\1 1,3,1'] }),
    brainVision({
      common: ['DataFormat=ASCII', 'DataOrientation=VECTORIZED', 'DataPoints=2'],
      sections: ['[ASCII Infos]', 'SkipColumns=1'],
      data: 'a 1,5 2\nb 3 4\n',
    }),
  ],
  table: [
    {
      'a.csv': table([
        'Unit: uV',
        'time;segment;"C3 (mV)";Temp;event',
        ...ramp(10).map((index) => `0,0${index};1;${index},5;;${index % 3 ? '' : '"a | b"'}`),
      ]),
    },
    {
      'a.txt': table(
        ['%OpenBCI', '%Sample Rate = 250 Hz', ...ramp(6).map((index) => [index % 4, ...ramp(7), '12:00:00.000'])],
        ', ',
      ),
    },
    { 'a.csv': table(['sampling:128, labels:COUNTER AF3 F7, chan:3', '0,1,2', '1,2,3', '3,NaN,4']) },
    { 'a.tsv': table(['TimeStamp\tRAW_TP9', ...ramp(5).map((index) => `2020-01-01 10:00:00.0${index}\t800`)]) },
    {
      'a.csv': table([
        'time (s),C3,event,event duration (s),simulated',
        '0,,,,yes',
        '0.01,1,a | b,0 | 2,yes',
        '0.02,2,,,yes',
      ]),
    },
    { 's_data.csv': `id,C3\n${ids((index) => [index])}`, 's_events.csv': `id,Lift\n${ids((index) => [index % 2])}` },
  ],
  'side-files': [
    {
      [`${bids}_events.tsv`]: 'onset\tduration\tvalue\n1\tn/a\t1.0\n',
      [`${bids}_channels.tsv`]: 'name\ttype\tstatus\nC3\tEOG\tbad\n',
      [`${bids}_electrodes.tsv`]: 'name\tx\ty\tz\nC3\t1\t0\t1\n',
      [`${bids}_coordsystem.json`]: '"CTF"',
      [`${bids}_eeg.edf`]: small,
    },
    { 'a.locs': '1 -90 0.25 C3.\n', 'a_events.csv': 'Time (ms),label\n500,"a"\n', 'a.edf': small },
    { 'a_events.txt': '# onset, end, id\n1970-01-01 00:00:00.5,1,a\n', 'a.edf': small },
    { 'a_events.csv': 'sample;duration (ms)\n1;1.500\n', 'a.csv': 'time,C3\n0,1\n0.01,\n0.02,3\n0.03,4\n' },
    { 'a.sfp': 'C3 -1 0 1\n', 'a.edf': small },
  ],
  safetensors: [
    {
      model: Buffer.concat([bytesOf(BigUint64Array.of(BigInt(tensors.length))), Buffer.from(tensors), Buffer.alloc(8)]),
    },
  ],
  settings: [
    {
      reading: JSON.stringify({
        pattern: '{subject}/*_{session}r{run}',
        triggerMask: 255,
        files: [{ path: 'b_2r3.edf', subject: '7', unit: 'mV', rate: 1 }],
      }),
      'a/b_2r3.edf': small,
    },
  ],
};
