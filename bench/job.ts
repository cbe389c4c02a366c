import type { Session } from '../wasm/api/node.ts';

/** Only `reference` runs by default, and only it has a goal. The others are sizes that nothing was tuned to. */
export type Size = 'reference' | 'small' | 'large';
export type Interface = 'api' | 'cli' | 'chromium' | 'firefox';

export interface Bench {
  size: Size;
  threads: number;
  /** Fresh for each job and size. */
  session: Session;
  /** An empty folder. */
  scratch: string;
}

export interface Peer<Result> {
  name: string;
  /** How many times as fast Sulcus is to be. */
  goal?: number;
  /**
   * Either "module.function" in bench/peers/, which gets the trial's `input` as keyword arguments and returns the
   * function to time, or that function itself.
   */
  run: string | (() => Result | Promise<Result>);
}

export interface Trial<Ours = unknown, Theirs = unknown> {
  /** What the input is, in a few words. */
  description: string;
  /** The work to time, through each interface that has it. */
  ours: Partial<Record<Interface, () => Ours | Promise<Ours>>>;
  /** Typed arrays and {data, shape} reach Python as NumPy arrays, and those come back as {data, shape}. */
  input?: Record<string, unknown>;
  peers: Peer<Theirs>[];
  /** Throws unless the two results agree. */
  agree(ours: Ours, theirs: Theirs, peer: string): void | Promise<void>;
  /** Something else that was measured, such as a kernel's share of the peak. */
  remark?(seconds: number): string;
  close?(): unknown;
}

export interface Job {
  name: string;
  /** By default, all three. */
  sizes?: Size[];
  /** Runs only with --all or --only. */
  extra?: boolean;
  prepare(bench: Bench): Trial | Promise<Trial>;
}

/** A file of bench/jobs/ has a list of these as its default export. */
export function defineJob<Ours, Theirs>(
  job: Omit<Job, 'prepare'> & { prepare(bench: Bench): Trial<Ours, Theirs> | Promise<Trial<Ours, Theirs>> },
): Job {
  return job;
}
