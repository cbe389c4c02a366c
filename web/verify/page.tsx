import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Report } from '../../wasm/api/report.ts';
import type { Progress } from '../../wasm/api/run.ts';
import type { Verdict } from '../../wasm/api/verify.ts';
import { Engine } from '../engine/client.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { formatCount } from '../figures/format.ts';
import { CloseAll, DropZone } from '../files/drop-zone.tsx';
import { isJson } from '../files/json.ts';
import { files } from '../files/store.ts';
import { Consent, NeededFiles } from '../links/received.tsx';
import { Steps } from '../links/steps.tsx';
import { hrefOfRecipe } from '../links/use-link.ts';
import { ProgressLine } from '../run/status.tsx';
import { Fault } from '../shell/fault.tsx';
import { useTitle } from '../shell/title.ts';
import { findReport } from './find-report.ts';

const MOST_DIFFERENCES = 200;

const VERDICTS: Record<Verdict['outcome'], string> = {
  identical: 'Identical. The same files give the same results, to the last bit.',
  'within-rounding': 'The same within rounding. The report comes from another version of Sulcus.',
  different: 'Different. This is what differs:',
};

const verifier = new Engine(files);

function Outcome({ verdict: { outcome, differences } }: { verdict: Verdict }): JSX.Element {
  return (
    <div class="stack" role="status">
      <p class={outcome === 'different' ? 'verdict' : 'verdict same'}>{VERDICTS[outcome]}</p>
      {differences.length > 0 && (
        <ul class="scroller file-list" tabindex={0}>
          {differences.slice(0, MOST_DIFFERENCES).map((sentence) => (
            <li key={sentence}>{sentence}</li>
          ))}
          {differences.length > MOST_DIFFERENCES && <li>And {differences.length - MOST_DIFFERENCES} more.</li>}
        </ul>
      )}
    </div>
  );
}

function Check({ report, hasData }: { report: Report; hasData: boolean }): JSX.Element {
  const progress = useSignal<Progress | undefined>(undefined);
  const onProgress = (now: Progress): void => {
    progress.value = now;
  };
  const {
    value: verdict,
    problem,
    pending,
  } = useAnswer(async () => (hasData ? verifier.call('verify', report, onProgress) : undefined), [report]);
  const checking = hasData && pending;
  useEffect(
    () => () => {
      verifier.replace();
    },
    [report],
  );
  const { recipe, inputs, version } = report;
  return (
    <section class="panel stack received">
      <h2>{recipe.title || 'The report'}</h2>
      {checking && (
        <ProgressLine
          progress={progress.value}
          onCancel={() => {
            verifier.replace('The check was cancelled.');
          }}
        />
      )}
      {!checking && (problem ? <Fault>{problem.message}</Fault> : verdict && <Outcome verdict={verdict} />)}
      <p>
        Computed by Sulcus {version} from {formatCount(inputs.length, 'file')}. {!hasData && 'Add them to check it. '}
        <a href={hrefOfRecipe(recipe)}>Open its analysis</a>
      </p>
      <Steps recipe={recipe} />
      <NeededFiles inputs={inputs} used={verdict?.rerun?.inputs} />
      <Consent wanted={recipe.data?.publicFiles} />
    </section>
  );
}

export default function Verify(): JSX.Element {
  useTitle('Verify a report');
  const open = files.value;
  const { value: report, problem } = useAnswer(() => findReport(open), [open]);
  return (
    <div class="column">
      <header class="page-head">
        <h1>Verify a report</h1>
        <p class="lede">
          Sulcus runs the report’s recipe on your copy of the data, and compares every input and every number.
        </p>
      </header>
      {problem ? <Fault>{problem.message}</Fault> : report && <Check report={report} hasData={!open.every(isJson)} />}
      <DropZone title="Drop report.json and its recordings here">
        {open.length > 0 && (
          <>
            {formatCount(open.length, 'file')} open{!report && ', but no report'}. <CloseAll />
          </>
        )}
      </DropZone>
    </div>
  );
}
