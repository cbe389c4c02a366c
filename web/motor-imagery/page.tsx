import type { JSX } from 'preact';
import { VariantPickers } from '../forms/variants.tsx';
import { Study } from '../study/study.tsx';
import { PUBLISHED } from './featured.ts';
import { PublishedSettings, SoundSettings } from './settings.tsx';

const SOUND = 'motor-imagery/transfer';

const sources = (
  <p>
    The study’s recordings are runs 3 and 4 of subjects 14 to 18 in{' '}
    <a href="https://physionet.org/content/eegmmidb/1.0.0/" rel="noreferrer">
      PhysioNet’s motor imagery set
    </a>
    . The sound analyses also use runs 7, 8, 11 and 12. Any recordings with two kinds of event will do.
  </p>
);

export default function MotorImagery(): JSX.Element {
  return (
    <Study
      label="Study 1 · Motor imagery"
      recipes={[
        { name: PUBLISHED, label: 'As published', beside: SOUND },
        { name: SOUND, label: 'Done soundly', beside: PUBLISHED },
        { name: 'motor-imagery/moabb', label: 'Imagined only' },
        { name: 'motor-imagery/gaze-control', label: 'The eyes alone' },
      ]}
      simulation={{ layout: 'motor-imagery' }}
      sources={sources}
      settings={({ name }) =>
        name === PUBLISHED ? (
          <PublishedSettings />
        ) : (
          <>
            <VariantPickers />
            <SoundSettings />
          </>
        )
      }
    />
  );
}
