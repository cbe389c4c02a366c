import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { engine } from '../engine/client.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { download } from '../export/download.ts';
import { fileNameOf } from '../export/report-files.ts';
import { FilePicker } from '../files/drop-zone.tsx';
import type { LocalFile } from '../files/local-file.ts';
import { Fault } from '../shell/fault.tsx';
import { attempt } from '../shell/notices.ts';
import type { StudyState } from '../study/study.tsx';
import { checkpointOf } from './checkpoints.ts';
import './grasp.css';
import { Replay } from './replay.tsx';

interface Loaded {
  name: string;
  model: Uint8Array;
}

/** The replay of the model that was trained here, or of one from a file. It makes way for the curves during a run. */
export function ModelPanel({ recipe, run }: StudyState): JSX.Element | null {
  const [loaded, setLoaded] = useState<Loaded>();
  const running = run.running.value;
  const trained = checkpointOf(recipe).value?.model;
  useEffect(() => {
    setLoaded(undefined);
  }, [trained]);
  const model = running ? undefined : (loaded?.model ?? trained);
  const { value, problem } = useAnswer(
    async () => model && { model, info: await engine.call('describeDetector', model) },
    [model],
  );
  const load = ([file]: LocalFile[]): void => {
    if (!file) return;
    attempt(async () => {
      setLoaded({ name: file.path, model: new Uint8Array(await file.blob.arrayBuffer()) });
    });
  };
  if (running) return null;

  return (
    <section class="panel stack" aria-label="Replay">
      <div class="row replay-head">
        <h2>Replay{loaded && ` with ${loaded.name}`}</h2>
        {model && !loaded && (
          <button
            type="button"
            class="quiet"
            onClick={() => {
              download(`${fileNameOf(recipe.name || 'detector')}.safetensors`, model);
            }}
          >
            Save the model
          </button>
        )}
        <FilePicker class="quiet" single accept=".safetensors" onPick={load}>
          Load a model
        </FilePicker>
      </div>
      {problem && <Fault>{problem.message}</Fault>}
      {value && !problem && <Replay {...value} reading={recipe.data?.reading} />}
      {model && !value && !problem && <p class="muted">Opening the model…</p>}
      {!model && <p class="muted">Train or load a model, and then watch it read a recording as it happens.</p>}
    </section>
  );
}
