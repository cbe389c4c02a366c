import { writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { EXPORT_FORMATS, exportParts, filesAt, readSignals } from '../../wasm/api/node.ts';
import { assertClose, physioNetRun, runCommand } from '../inputs.ts';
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
            return ours;
          },
          async cli() {
            await runCommand('export', path, ours);
            return ours;
          },
        },
        input: { path, out: theirs },
        peers: [{ name: 'MNE', run: 'readers.mne_export' }],
        async agree(written) {
          await session.add(filesAt(written));
          const [again, original] = [basename(written), 'a.edf'].map((name) => readSignals(session, name).samples.data);
          assertClose(again ?? [], original ?? [], 1e-4);
        },
      };
    },
  }),
);
