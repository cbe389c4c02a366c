import type { JSX } from 'preact';
import type { Recipe } from '../../wasm/api/recipe.ts';
import { trainer } from '../engine/client.ts';
import { Setting } from '../forms/recipe-form.tsx';
import { VariantPickers } from '../forms/variants.tsx';
import { useLink } from '../links/use-link.ts';
import { Study } from '../study/study.tsx';
import type { StudyTab } from '../study/tabs.tsx';
import { checkpointOf } from './checkpoints.ts';
import { ModelPanel } from './model-panel.tsx';
import { configurations, PublishedChooser } from './published.tsx';
import { ONE_WINDOW, progressOf, TrainButtons } from './train-buttons.tsx';

const COMPACT = 'grasp/compact';

const tabs: [StudyTab, ...StudyTab[]] = [
  { name: COMPACT, label: 'Done soundly' },
  { name: 'grasp/basic', label: 'As published', kin: [...configurations.keys()], beside: COMPACT },
  { name: 'grasp/compact-splits', label: 'Three splits' },
  { name: 'grasp/compact-batches', label: 'Balanced batches' },
  { name: 'grasp/compact-hparams', label: 'Search' },
  { name: ONE_WINDOW, label: 'One window' },
  { name: 'detection/fist-cue', label: 'Fist cue', simulation: { layout: 'motor-imagery', runs: 6 } },
];

function Sources(): JSX.Element {
  const checkpoint = checkpointOf(useLink(COMPACT).recipe).value;
  return (
    <>
      <p>
        The study’s recordings are the folder “train” of{' '}
        <a href="https://www.kaggle.com/c/grasp-and-lift-eeg-detection/data" rel="noreferrer">
          Kaggle’s grasp-and-lift contest
        </a>
        . Any recordings with events will do.
      </p>
      {checkpoint && (
        <p>
          <strong>This browser holds a saved run ({progressOf(checkpoint)}).</strong> Open the same recordings to go on
          with it.
        </p>
      )}
    </>
  );
}

function Settings({ recipe }: { recipe: Recipe }): JSX.Element {
  const sweeps = (axis: string): boolean => recipe.variants?.[axis] !== undefined;
  return (
    <>
      <PublishedChooser name={recipe.name} />
      <VariantPickers />
      {!sweeps('split') && <Setting path="split.by" label="Split by" />}
      {!sweeps('model') && (
        <>
          <Setting path="model.steps" label="Training steps" />
          {!sweeps('rate') && <Setting path="model.learningRate" />}
          {!sweeps('batches') && <Setting path="model.balanced" label="Balanced batches" />}
        </>
      )}
      <Setting path="targets" label="Events to detect" />
    </>
  );
}

export default function Grasp(): JSX.Element {
  return (
    <Study
      label="Study 2 · Grasp and lift"
      recipes={tabs}
      simulation={{ layout: 'grasp', subjects: 3, trials: 16 }}
      sources={<Sources />}
      settings={(recipe) => <Settings recipe={recipe} />}
      manual
      engine={trainer}
      actions={(state) => <TrainButtons {...state} quick={state.recipe.name === COMPACT} />}
    >
      {(state) => <ModelPanel {...state} />}
    </Study>
  );
}
