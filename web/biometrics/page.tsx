import type { JSX } from 'preact';
import { Study } from '../study/study.tsx';
import { EMOTION, EXPERIMENT, SEARCH, SOUND } from './recipes.ts';
import { Settings } from './settings.tsx';
import { Winners } from './winners.tsx';

const sources = (
  <p>
    The study used the preprocessed files of DEAP (s01.dat to s32.dat), which its makers give to researchers on request,
    and BIOMEX-DB. The authors’ feature matrices work too, as do{' '}
    <a href="https://physionet.org/content/eegmmidb/1.0.0/" rel="noreferrer">
      PhysioNet’s motor imagery set
    </a>{' '}
    and any other recordings of several people.
  </p>
);

export default function Biometrics(): JSX.Element {
  return (
    <Study
      label="Study 3 · Biometrics"
      recipes={[
        { name: EXPERIMENT, label: 'As published', beside: SOUND },
        { name: SOUND, label: 'Done soundly', beside: EXPERIMENT, simulation: { layout: 'motor-imagery' } },
        { name: SEARCH, label: 'The search', manual: true },
        { name: EMOTION, label: 'DEAP’s own task' },
      ]}
      simulation={{ layout: 'deap' }}
      sources={sources}
      settings={(recipe) => <Settings recipe={recipe} />}
    >
      {(state) => <Winners {...state} />}
    </Study>
  );
}
