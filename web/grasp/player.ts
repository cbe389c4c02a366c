import { signal } from '@preact/signals';
import { type Problem, problemOf } from '../../wasm/api/errors.ts';
import type { DataSettings } from '../../wasm/api/recipe.ts';
import { engine } from '../engine/client.ts';
import { Tape } from './tape.ts';

/** The model gets this much signal at a time, as it would from a headset. */
const PUSH_SECONDS = 0.1;
/** After a longer wait for a frame, as in a hidden tab, the replay goes on where it was. */
const LONGEST_FRAME_SECONDS = 0.25;

/** Feeds one recording to a model at the pace of the clock. */
export class Player {
  readonly tape = signal<Tape | undefined>(undefined);
  /** The newest sample in view. */
  readonly now = signal(0);
  readonly state = signal<'paused' | 'playing' | 'ended'>('paused');
  readonly problem = signal<Problem | undefined>(undefined);
  speed = 1;
  #handle: number | undefined;
  #feeding = false;
  #drained = false;
  #frame = 0;

  constructor(
    readonly model: Uint8Array,
    readonly data: DataSettings,
  ) {}

  play(): void {
    if (this.state.value === 'ended') this.#rewind();
    this.state.value = 'playing';
    let last = performance.now();
    const tick = (): void => {
      const time = performance.now();
      this.#frame = requestAnimationFrame(tick);
      this.#advance(Math.min(LONGEST_FRAME_SECONDS, (time - last) / 1000));
      last = time;
    };
    tick();
  }

  pause(state: 'paused' | 'ended' = 'paused'): void {
    cancelAnimationFrame(this.#frame);
    this.state.value = state;
  }

  close(): void {
    this.pause('ended');
    if (!this.#feeding) this.#release();
  }

  #release(): void {
    if (this.#handle !== undefined) void engine.call('endPlayback', this.#handle);
    this.#handle = undefined;
  }

  #rewind(): void {
    this.#release();
    this.#drained = false;
    this.tape.value = this.problem.value = undefined;
    this.now.value = 0;
  }

  #advance(seconds: number): void {
    const { length = 0, info: { rate } = { rate: 0 } } = this.tape.value ?? {};
    this.now.value = Math.min(length, this.now.value + seconds * this.speed * rate);
    if (this.#drained) {
      if (this.now.value === length) this.close();
    } else if (!this.#feeding && length - this.now.value <= PUSH_SECONDS * this.speed * rate) {
      void this.#feed();
    }
  }

  async #feed(): Promise<void> {
    this.#feeding = true;
    try {
      const tape = this.tape.value;
      if (tape && this.#handle !== undefined) {
        const passage = await engine.call(
          'nextPassage',
          this.#handle,
          Math.ceil(PUSH_SECONDS * this.speed * tape.info.rate),
        );
        if (passage) tape.add(passage);
        this.#drained = !passage;
      } else {
        const { handle, info } = await engine.call('startPlayback', this.model, { data: this.data });
        this.#handle = handle;
        this.tape.value = new Tape(info);
      }
    } catch (error) {
      this.problem.value = problemOf(error);
      this.pause('ended');
    }
    this.#feeding = false;
    if (this.state.value === 'ended') this.#release();
  }
}
