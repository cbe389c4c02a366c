import { signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { problemOf } from '../../wasm/api/errors.ts';
import { Blocks } from '../blocks/blocks.tsx';
import { Engine } from '../engine/client.ts';
import { download } from '../export/download.ts';
import { FilePicker } from '../files/drop-zone.tsx';
import { droppedFiles } from '../files/dropped.ts';
import type { LocalFile } from '../files/local-file.ts';
import { featuredAlone } from '../run/featured.ts';
import { Run, RunStatus } from '../run/use-run.ts';
import { BusyButton } from '../shell/busy-button.tsx';
import { attempt } from '../shell/notices.ts';
import { labelsPeople } from '../study/people.ts';
import { modelOf } from './fitted-model.ts';

/** The new recordings get an engine of their own, so that they never join those that the study trains on. */
function usePrediction(): { prediction: Run; open: (files: LocalFile[]) => void } {
  const recordings = useMemo(() => signal<LocalFile[]>([]), []);
  const prediction = useMemo(() => new Run(new Engine(recordings)), [recordings]);
  useEffect(
    () => () => {
      prediction.engine.replace();
    },
    [prediction],
  );
  return {
    prediction,
    open: (files) => {
      recordings.value = files;
    },
  };
}

/** Saves the model of a decoding, and applies it, or one saved earlier, to new recordings. */
export function PredictPanel({ run }: { run: Run }): JSX.Element {
  const { prediction, open } = usePrediction();
  const opened = useSignal<LocalFile | undefined>(undefined);
  const alone = featuredAlone(run);
  const ownModel = useMemo(() => alone && modelOf(alone, run.engine), [JSON.stringify(alone), run.engine.source.value]);
  const openedBlob = opened.value?.blob;
  const model = openedBlob ? async () => new Uint8Array(await openedBlob.arrayBuffer()) : ownModel;

  const apply = async (files: LocalFile[]): Promise<void> => {
    prediction.clear();
    open(files);
    prediction.recipe = { format: 1, kind: 'predict', data: { reading: alone?.data?.reading } };
    prediction.running.value = true;
    try {
      await prediction.start({ saved: await model?.() });
    } catch (error) {
      prediction.running.value = false;
      prediction.problem.value = problemOf(error);
    }
  };
  const blocks = prediction.results.value?.blocks.filter(
    ({ section }) => section === 'headline' || section === 'results',
  );

  const isStarted = prediction.running.value || Boolean(blocks ?? prediction.problem.value);

  const takeDrop = (event: DragEvent): void => {
    if (!model || !event.dataTransfer?.types.includes('Files')) return;
    // The window then leaves these files out of the study.
    event.preventDefault();
    const dropped = droppedFiles(event.dataTransfer);
    attempt(async () => apply(await dropped));
  };
  const identifies = !opened.value && alone && labelsPeople(alone);

  return (
    <section class="panel stack" aria-labelledby="predict-title" onDrop={takeDrop}>
      <h2 id="predict-title">{identifies ? 'Who is this?' : 'Use the model'}</h2>
      <p class="muted">
        {identifies
          ? 'The people above are enrolled. Choose another recording or drop it here, and see whom the model takes it for.'
          : model
            ? `Choose new recordings or drop them here, and see what ${opened.value?.path ?? 'the model of this result'} makes of them.`
            : 'Open a model that you saved earlier, and apply it to new recordings.'}
      </p>
      <div class="row">
        <FilePicker disabled={!model} onPick={(files) => void apply(files)}>
          Choose new recordings
        </FilePicker>
        {ownModel && (
          <BusyButton
            busyText="Fitting…"
            action={async () => {
              download('model.safetensors', await ownModel());
            }}
          >
            Save the model
          </BusyButton>
        )}
        <FilePicker
          single
          onPick={([file]) => {
            opened.value = file;
            prediction.clear();
          }}
        >
          Open a saved model
        </FilePicker>
      </div>
      {isStarted && <RunStatus run={prediction} again={() => apply(prediction.engine.source.value)} />}
      {blocks && <Blocks blocks={blocks} />}
    </section>
  );
}
