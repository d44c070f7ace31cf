import { useEffect } from 'react';
import { RunTable } from '../sets/runs.tsx';
import { SubmissionFacts } from '../sets/submission-facts.tsx';
import { go, redirect } from '../shell/navigation.ts';
import {
  Badge,
  Button,
  Callout,
  Columns,
  Loaded,
  Page,
  Person,
  plural,
  Section,
  useAction,
  useOperation,
} from '../ui/index.ts';
import { type Inspected, RunForm } from './run-form.tsx';
import { SetLink } from './set-link.tsx';
import { useSetStatus } from './status.tsx';

function Signer({ submission: { designer, roles, admitted, runsLeft, warning, set } }: { submission: Inspected }) {
  return (
    <Section title="Who signed it">
      <Person person={designer} />
      {warning && (
        <Callout tone="warn" title="A known name on a new key">
          {warning}
        </Callout>
      )}
      {roles.length > 0 ? (
        <p>
          They are this set's {roles.join(' and ')}, so their design is no blind test. It can run only as a baseline.
        </p>
      ) : (
        <p>
          <Badge tone={admitted ? 'good' : 'neutral'}>{admitted ? 'Admitted' : 'Not admitted yet'}</Badge> {runsLeft} of{' '}
          {plural(set.budget, 'run')} left.
        </p>
      )}
    </Section>
  );
}

function Inspection({ reference, submission }: { reference: string; submission: Inspected }) {
  const set = submission.set.commit;
  const runs = useSetStatus(set).data?.runs.filter((run) => run.submission === submission.submission);
  const ended = runs?.filter(({ results }) => results) ?? [];
  const going = runs?.find((each) => each.going)?.run;
  const run = useAction('run');
  useEffect(() => {
    if (run.result) redirect('run', { set, run: run.result.run });
  }, [set, run.result]);
  return (
    <>
      {ended.length > 0 && (
        <Section title="It has been run before" lead="To send a scorecard again, open its run. That costs no budget.">
          <RunTable runs={ended} onOpen={({ run }) => go('run', { set, run })} />
        </Section>
      )}
      <div className="beside" data-first>
        <Columns min={310}>
          <Signer submission={submission} />
          <Section title="What it is">
            <SubmissionFacts submission={submission} />
          </Section>
        </Columns>
        {going && !run.running ? (
          <Section title="It is running now">
            <Button variant="primary" onClick={() => go('run', { set, run: going })}>
              Follow the run
            </Button>
          </Section>
        ) : (
          // What was agreed to for one submission does not pass to another that takes its file's place.
          runs && <RunForm key={submission.submission} reference={reference} submission={submission} run={run} />
        )}
      </div>
    </>
  );
}

/** `submission` is a file, or the hash of one in the vault. */
export default function SubmissionPage({ submission }: { submission: string }) {
  const query = useOperation('inspectSubmission', { submission });
  const set = query.data?.set;
  return (
    <Page
      eyebrow="Submission"
      title={query.data?.design ?? 'Submission'}
      lead={
        set && (
          <>
            For <SetLink set={set.commit} />, {plural(set.items, 'item')}
          </>
        )
      }
    >
      <Loaded query={query}>{(inspected) => <Inspection reference={submission} submission={inspected} />}</Loaded>
    </Page>
  );
}
