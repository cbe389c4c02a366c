import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { openSession } from '../wasm/api/node.ts';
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

export async function measure(job: Job, size: Size, { threads, interfaces, python }: Setting): Promise<Row[]> {
  const scratch = await mkdtemp(join(tmpdir(), 'sulcus-bench-'));
  const session = await openSession({ threads });
  let trial: Trial | undefined;
  try {
    trial = await job.prepare({ size, threads, session, scratch });
    const peers: (Peer<unknown> & Timed<unknown>)[] = [];
    for (const peer of trial.peers) peers.push({ ...peer, ...(await timePeer(peer, trial, python)) });

    const rows: Row[] = [];
    for (const way of interfaces) {
      const work = trial.ours[way];
      if (!work) continue;
      const { seconds, result } = await median(() => timed(work), way === 'chromium' || way === 'firefox');
      for (const peer of peers) trial.agree(result, peer.result, peer.name);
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
          goal: (size === 'reference' && (way === 'api' || way === 'cli') && peer?.goal) || null,
          input: trial.description,
          remark: trial.remark?.(seconds),
        });
      }
    }
    return rows;
  } finally {
    await trial?.close?.();
    session.close();
    await rm(scratch, { recursive: true, force: true });
  }
}
