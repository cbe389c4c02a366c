import { mkdtemp, rm } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { problemOf } from '../wasm/api/node.ts';
import { commaList, jsonOption, threadsOption } from '../wasm/cli/options.ts';
import type { Interface, Job, Size } from './job.ts';
import { measure, measureScaling, type Row } from './measure.ts';
import { PythonPeers } from './python.ts';
import { TABLE_HEAD, tableRow } from './table.ts';

const SIZES: Size[] = ['reference', 'small', 'large'];

const program = new Command('npm run bench --')
  .option('--only <jobs>', 'run these jobs', commaList)
  .option('--all', 'every job, size and interface')
  .option('--size <sizes>', `of ${SIZES.join(', ')}`, commaList)
  .option('--interface <interfaces>', 'of api, cli, chromium, firefox', commaList)
  .option('--scaling', 'compare with one thread, in place of the peers')
  .addOption(threadsOption())
  .addOption(jsonOption())
  .parse();
const options = program.opts<{
  only?: string[];
  all?: boolean;
  size?: Size[];
  interface?: Interface[];
  scaling?: boolean;
  threads?: number;
  json?: boolean;
}>();
const { only, all, threads = availableParallelism() } = options;
const sizes = options.size ?? (all ? SIZES : ['reference']);
const interfaces = options.interface ?? (all ? ['api', 'cli', 'chromium', 'firefox'] : ['api', 'cli']);

const jobs = Object.values(import.meta.glob<Job[]>('./jobs/*.ts', { eager: true, import: 'default' })).flat();
const unknown = only?.find((name) => !jobs.some((job) => job.name === name));
if (unknown) program.error(`There is no job "${unknown}". There are ${jobs.map(({ name }) => name).join(', ')}.`);

const show = options.json ? console.error : console.log;
const folder = await mkdtemp(join(tmpdir(), 'sulcus-peers-'));
const python = new PythonPeers(threads, folder);
const rows: Row[] = [];
show(TABLE_HEAD);
for (const job of jobs.filter(({ name, extra }) => (only ? only.includes(name) : all || !extra))) {
  for (const size of sizes.filter((wanted) => (job.sizes ?? SIZES).includes(wanted))) {
    try {
      const measured = await (options.scaling ? measureScaling : measure)(job, size, { threads, interfaces, python });
      show(measured.map(tableRow).join('\n'));
      rows.push(...measured);
    } catch (error) {
      console.error(`${job.name} (${size}) failed: ${problemOf(error).message}`);
      process.exitCode = 1;
    }
  }
}
python.close();
await rm(folder, { recursive: true, force: true });
if (options.json) console.log(JSON.stringify(rows));
