import { writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { EXPORT_FORMATS, exportParts, filesAt, readSignals } from '../../wasm/api/node.ts';
import { assertClose, physioNetRun } from '../inputs.ts';
import { defineJob } from '../job.ts';
import { edfOfLength, SECONDS } from '../recording-files.ts';

/** From an EDF file on disk to another file on disk. */
export default EXPORT_FORMATS.map((format) =>
  defineJob<string, string>({
    name: `write-${format}`,
    extra: true,
    async prepare({ session, scratch, size }) {
      const path = join(scratch, 'a.edf');
      const [ours, theirs] = [join(scratch, `ours.${format}`), join(scratch, `theirs.${format}`)];
      writeFileSync(path, edfOfLength(physioNetRun(1, 3), SECONDS[size]));
      await session.add(filesAt(path));
      return {
        description: `64 channels × ${String(SECONDS[size])} s at 160 Hz`,
        ours: {
          async api() {
            await writeFile(ours, exportParts(session, 'a.edf', { format }));
            await session.add(filesAt(ours));
            return `ours.${format}`;
          },
        },
        input: { path, out: theirs },
        peers: [{ name: 'MNE', run: 'readers.mne_export' }],
        agree(written) {
          assertClose(readSignals(session, written).samples.data, readSignals(session, 'a.edf').samples.data, 1e-4);
        },
      };
    },
  }),
);
