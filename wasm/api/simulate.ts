import type { NdArray } from './nd-array.ts';
import type { Session } from './session.ts';

export const SIMULATED_LAYOUTS = ['motor-imagery', 'deap', 'grasp'] as const;
export type SimulatedLayout = (typeof SIMULATED_LAYOUTS)[number];

export interface SimulationOptions {
  /** The size of the real data set, in place of a small one that is ready in about a second. */
  full?: boolean;
  subjects?: number;
  /** For each subject. */
  runs?: number;
  /** For each run. */
  trials?: number;
  seed?: number;
}

export interface SimulatedFile {
  /** It starts with "simulated/", by which every report knows what it is. */
  path: string;
  bytes: Uint8Array;
}

/** Simulated recordings as ordinary files. Each is made only when it is asked for. */
export function* simulate(
  session: Session,
  layout: SimulatedLayout,
  options: SimulationOptions = {},
): Generator<SimulatedFile> {
  for (let recording = 0, recordings = 1; recording < recordings; recording++) {
    const reply = session.request<number, Record<string, NdArray<Uint8Array>>>('simulate', {
      ...options,
      layout,
      recording,
    });
    recordings = reply.value;
    for (const [path, { data }] of Object.entries(reply.arrays)) yield { path, bytes: data };
  }
}
