// Fuzzes each parser: tsx tests/fuzz/run.ts PROGRAM [SECONDS] [PARSER...]
// Without SECONDS, the run is short and seeded. The corpus grows beside PROGRAM, where findings land too.
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { seeds } from './seeds.ts';

const [program, seconds, ...chosen] = process.argv.slice(2);
const effort = seconds ? [`-max_total_time=${seconds}`] : ['-seed=1', '-runs=5000'];

function writeCorpus(parser) {
  const folder = join(dirname(program), seconds ? 'corpus' : 'seeds', parser);
  if (!seconds) rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [index, files] of seeds[parser].entries()) {
    const parts = Object.entries(files).flatMap(([path, content], at) => [
      `${at > 0 ? '\n==>' : ''}${path}\n`,
      content,
    ]);
    writeFileSync(join(folder, `seed-${index}`), Buffer.concat(parts.map((part) => Buffer.from(part))));
  }
  return folder;
}

for (const parser of chosen.length > 0 ? chosen : Object.keys(seeds)) {
  const options = [
    ...effort,
    '-max_len=4096',
    '-timeout=60',
    '-verbosity=0',
    '-print_final_stats=1',
    `-artifact_prefix=${dirname(program)}/`,
  ];
  const { status, stderr } = spawnSync(program, [...options, writeCorpus(parser)], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  console.log(
    `${parser}: ${status === 0 ? `no finding in ${/executed_units: (\d+)/.exec(stderr)[1]} inputs` : stderr}`,
  );
  if (status !== 0) process.exitCode = 1;
}
