import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { engine, type Simulation } from '../engine/client.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { formatBytes } from '../figures/format.ts';
import { BusyButton } from '../shell/busy-button.tsx';
import { pickedFiles } from './dropped.ts';
import './files.css';
import type { LocalFile } from './local-file.ts';
import { listSamples, openSamples } from './samples.ts';
import { addFiles, files, removeFiles } from './store.ts';

interface PickerProps {
  folder?: boolean;
  class?: string;
  /** The endings that the dialog offers, such as ".json". */
  accept?: string;
  single?: boolean;
  disabled?: boolean;
  /** By default, the files are opened as recordings. */
  onPick?: (picked: LocalFile[]) => void;
  children: ComponentChildren;
}

export function FilePicker({
  folder = false,
  class: style,
  accept,
  single,
  disabled,
  onPick = addFiles,
  children,
}: PickerProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    onPick(pickedFiles(currentTarget.files));
    currentTarget.value = '';
  };
  return (
    <>
      <button type="button" class={style} disabled={disabled} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={!single}
        {...(folder && { webkitdirectory: true })}
        onChange={take}
      />
    </>
  );
}

export function CloseAll(): JSX.Element {
  return (
    <button type="button" class="quiet" onClick={() => removeFiles()}>
      Close all
    </button>
  );
}

function SamplesButton(): JSX.Element | null {
  const { value: samples = [] } = useAnswer(listSamples, []);
  const bytes = samples.reduce((sum, sample) => sum + sample.bytes, 0);
  return samples.length === 0 ? null : (
    <BusyButton class="primary" busyText="Fetching…" action={() => openSamples(samples)}>
      Open the sample recordings ({formatBytes(bytes)})
    </BusyButton>
  );
}

interface DropZoneProps {
  title?: string;
  /** Offers simulated recordings of this kind. */
  simulation?: Simulation;
  /** Where real recordings are to be had. */
  children?: ComponentChildren;
}

/** Says where to drop. The whole window takes the drop itself. */
export function DropZone({
  title = 'Drop recordings or a folder here',
  simulation,
  children,
}: DropZoneProps): JSX.Element {
  const simulate = async (): Promise<void> => {
    if (simulation) files.value = await engine.simulate(simulation);
  };
  return (
    <div class="drop-zone">
      <p class="drop-title">{title}</p>
      <p class="muted">EDF, BDF, BrainVision, EEGLAB, CSV, zip or BIDS. They stay on this device.</p>
      <div class="row">
        <SamplesButton />
        {simulation && (
          <BusyButton class="primary" busyText="Simulating…" action={simulate}>
            Try simulated data
          </BusyButton>
        )}
        <FilePicker>Choose files</FilePicker>
        <FilePicker folder>Choose a folder</FilePicker>
      </div>
      {children && <div class="muted sources">{children}</div>}
    </div>
  );
}
