import { signal, useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { problemOf } from '../../wasm/api/errors.ts';
import { Blocks } from '../blocks/blocks.tsx';
import { Engine } from '../engine/client.ts';
import { download } from '../export/download.ts';
import { droppedFiles, pickedFiles } from '../files/dropped.ts';
import type { LocalFile } from '../files/local-file.ts';
import { Run, RunStatus } from '../run/use-run.ts';
import { BusyButton } from '../shell/busy-button.tsx';
import { attempt } from '../shell/notices.ts';
import { modelOf } from './fitted-model.ts';

interface ChooserProps {
  multiple?: boolean;
  disabled?: boolean;
  onChoose: (files: LocalFile[]) => void;
  children: ComponentChildren;
}

function Chooser({ multiple, disabled, onChoose, children }: ChooserProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    onChoose(pickedFiles(currentTarget.files));
    currentTarget.value = '';
  };
  return (
    <>
      <button type="button" disabled={disabled} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input ref={input} type="file" hidden multiple={multiple} onChange={take} />
    </>
  );
}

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
  const report = run.report.value;
  const ownModel = report && (() => modelOf(report, run.engine));
  const openedBlob = opened.value?.blob;
  const model = openedBlob ? async () => new Uint8Array(await openedBlob.arrayBuffer()) : ownModel;

  const apply = async (files: LocalFile[]): Promise<void> => {
    prediction.clear();
    open(files);
    prediction.recipe = { format: 1, kind: 'predict', data: { reading: report?.recipe.data?.reading } };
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

  const takeDrop = (event: DragEvent): void => {
    if (!model || !event.dataTransfer?.types.includes('Files')) return;
    // The window then leaves these files out of the study.
    event.preventDefault();
    const dropped = droppedFiles(event.dataTransfer);
    attempt(async () => apply(await dropped));
  };
  const identifies =
    !opened.value &&
    run.recipe?.steps?.some(({ type, label = 'subject' }) => type === 'segments' && label === 'subject');

  return (
    <section class="panel" aria-labelledby="predict-title" onDrop={takeDrop}>
      <h2 id="predict-title">{identifies ? 'Who is this?' : 'Use the model'}</h2>
      <p class="muted">
        {identifies
          ? 'The people above are enrolled. Choose another recording or drop it here, and see whom the model takes it for.'
          : `Choose new recordings or drop them here, and see what ${opened.value?.path ?? 'the model of this result'} makes of them.`}
      </p>
      <div class="row">
        <Chooser multiple disabled={!model} onChoose={(files) => void apply(files)}>
          Choose new recordings
        </Chooser>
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
        <Chooser
          onChoose={([file]) => {
            opened.value = file;
            prediction.clear();
          }}
        >
          Open a saved model
        </Chooser>
      </div>
      <RunStatus run={prediction} />
      {blocks && <Blocks blocks={blocks} />}
    </section>
  );
}
