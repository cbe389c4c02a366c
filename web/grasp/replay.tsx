import { effect } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { DetectorInfo } from '../../wasm/api/detector.ts';
import type { ListedRecording } from '../../wasm/api/files.ts';
import type { DataSettings } from '../../wasm/api/recipe.ts';
import { useWidth } from '../blocks/use-width.ts';
import { useListing } from '../files/contents.ts';
import { baseName } from '../files/local-file.ts';
import { files, isSimulated } from '../files/store.ts';
import { Fault } from '../shell/fault.tsx';
import { drawReplay, replayHeight } from './draw-replay.ts';
import { Player } from './player.ts';
import { Tape } from './tape.ts';

const SPEEDS = [1, 2, 5];

function Screen({ player, info }: { player: Player; info: DetectorInfo }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const width = useWidth(canvas);
  const blank = new Tape(info);
  useEffect(
    () =>
      effect(() => {
        if (!canvas.current || width === 0) return;
        drawReplay(canvas.current, player.tape.value ?? blank, player.now.value);
        canvas.current.dataset.seconds = (player.now.value / info.rate).toFixed(1);
      }),
    [player, width],
  );
  return (
    <canvas
      ref={canvas}
      class="replay"
      style={{ height: replayHeight(blank) }}
      role="img"
      aria-label={`The EEG, and under it the probability of ${info.targets.join(', ')}`}
    />
  );
}

interface ReplayProps {
  model: Uint8Array;
  info: DetectorInfo;
  reading: DataSettings['reading'];
}

/** Plays a recording through a model, a tenth of a second at a time. */
export function Replay({ model, info, reading }: ReplayProps): JSX.Element {
  const { sources } = useListing(reading);
  const [wanted, setWanted] = useState('');
  const [speed, setSpeed] = useState(1);
  const isHeldOut = (source: ListedRecording): boolean => info.heldOut.includes(baseName(source.path));
  const path = (sources.find((source) => source.path === wanted) ?? sources.find(isHeldOut) ?? sources[0])?.path ?? '';
  const player = useMemo(() => new Player(model, { files: [path], reading }), [model, path]);
  player.speed = speed;
  useEffect(
    () => () => {
      player.close();
    },
    [player],
  );
  const playing = player.state.value === 'playing';

  return (
    <>
      <div class="row">
        <button
          type="button"
          class="primary"
          disabled={!path}
          onClick={() => {
            if (playing) player.pause();
            else player.play();
          }}
        >
          {playing ? 'Pause the replay' : 'Play'}
        </button>
        <select
          aria-label="Recording"
          value={path}
          onChange={({ currentTarget }) => {
            setWanted(currentTarget.value);
          }}
        >
          {sources.map((source) => (
            <option key={source.path} value={source.path}>
              {baseName(source.path)}
              {isHeldOut(source) && ' (held out)'}
            </option>
          ))}
        </select>
        <select
          aria-label="Speed"
          value={speed}
          onChange={({ currentTarget }) => {
            setSpeed(Number(currentTarget.value));
          }}
        >
          {SPEEDS.map((times) => (
            <option key={times} value={times}>
              {times === 1 ? 'True speed' : `${times} times as fast`}
            </option>
          ))}
        </select>
      </div>
      {player.problem.value && <Fault>{player.problem.value.message}</Fault>}
      <Screen player={player} info={info} />
      <p class="muted legend">
        {files.value.some(isSimulated) && 'Simulated data. '}
        Under the EEG, each line is the model’s probability, from 0 to 1, that its event is under way. Shading marks the
        true events, and ▼ an alarm, raised where a line reaches the dotted threshold of {info.threshold}. Only a
        recording that was held out is a fair test.
      </p>
    </>
  );
}
