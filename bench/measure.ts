import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { openSession, type Session } from '../wasm/api/node.ts';
import type { Interface, Job, Peer, Size, Trial } from './job.ts';
import type { PythonPeers } from './python.ts';
import { median, type Timed, timed } from './timing.ts';

export interface Row {
  job: string;
  size: Size;
  interface: Interface;
  seconds: number;
  peer: string | null;
  peerSeconds: number | null;
  ratio: number | null;
  /** The engine's memory afterwards, which never shrinks. Known for the API only. */
  peakBytes: number | null;
  goal: number | null;
  input: string;
  remark?: string;
}

export interface Setting {
  threads: number;
  interfaces: Interface[];
  python: PythonPeers;
}

async function timePeer({ run }: Peer<unknown>, trial: Trial, python: PythonPeers): Promise<Timed<unknown>> {
  if (typeof run !== 'string') return median(() => timed(run));
  await python.prepare(run, trial.input ?? {});
  const result = await median((first) => python.run(first));
  // BLAS threads go on spinning for a moment, and would take cores from whatever is timed next.
  await setTimeout(250);
  return result;
}

async function withTrial<Result>(
  job: Job,
  size: Size,
  threads: number,
  work: (trial: Trial, session: Session) => Promise<Result>,
): Promise<Result> {
  const scratch = await mkdtemp(join(tmpdir(), 'sulcus-bench-'));
  const session = await openSession({ threads });
  let trial: Trial | undefined;
  try {
    trial = await job.prepare({ size, threads, session, scratch });
    return await work(trial, session);
  } finally {
    await trial?.close?.();
    session.close();
    await rm(scratch, { recursive: true, force: true });
  }
}

const SCALING_TURNS = 3;

/** The API against itself on one thread. They take turns, so that a change in the machine's speed touches both. */
export function measureScaling(job: Job, size: Size, { threads }: Setting): Promise<Row[]> {
  return withTrial(job, size, 1, (alone) =>
    withTrial(job, size, threads, async (together, session) => {
      const timeOf = async ({ ours: { api } }: Trial): Promise<number> =>
        api ? (await median(() => timed(api))).seconds : NaN;
      const turns: { peerSeconds: number; seconds: number; ratio: number }[] = [];
      while (turns.length < SCALING_TURNS) {
        const [peerSeconds, seconds] = [await timeOf(alone), await timeOf(together)];
        turns.push({ peerSeconds, seconds, ratio: peerSeconds / seconds });
      }
      const about = { job: job.name, size, input: together.description, peakBytes: session.memoryBytes, goal: null };
      const middle = turns.sort((a, b) => a.ratio - b.ratio).slice(SCALING_TURNS >> 1, 1 + (SCALING_TURNS >> 1));
      return middle.map((turn) => ({ ...about, interface: 'api', peer: 'one thread', ...turn }));
    }),
  );
}

export function measure(job: Job, size: Size, { threads, interfaces, python }: Setting): Promise<Row[]> {
  return withTrial(job, size, threads, async (trial, session) => {
    const peers: (Peer<unknown> & Timed<unknown>)[] = [];
    for (const peer of trial.peers) peers.push({ ...peer, ...(await timePeer(peer, trial, python)) });

    const rows: Row[] = [];
    for (const way of interfaces) {
      const work = trial.ours[way];
      if (!work) continue;
      const { seconds, result } = await median(() => timed(work), way === 'chromium' || way === 'firefox');
      for (const peer of peers) await trial.agree(result, peer.result, peer.name);
      const ours = {
        job: job.name,
        size,
        interface: way,
        seconds,
        peakBytes: way === 'api' ? session.memoryBytes : null,
      };
      for (const peer of peers.length > 0 ? peers : [undefined]) {
        rows.push({
          ...ours,
          peer: peer?.name ?? null,
          peerSeconds: peer?.seconds ?? null,
          ratio: peer ? peer.seconds / seconds : null,
          goal:
            (size === 'reference' &&
              (way === 'api' || (way === 'cli' && job.name.startsWith('study'))) &&
              peer?.goal) ||
            null,
          input: trial.description,
          remark: trial.remark?.(seconds),
        });
      }
    }
    return rows;
  });
}
