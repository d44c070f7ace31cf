import { SubmissionFacts } from '../sets/submission-facts.tsx';
import { go } from '../shell/navigation.ts';
import { Badge, Callout, Columns, Link, Loaded, Page, Person, plural, Section, useOperation } from '../ui/index.ts';
import { type Inspected, RunForm } from './run-form.tsx';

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
          They are this set’s {roles.join(' and ')}, so their design is no blind test. It can run only as a baseline.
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
            For <Link onClick={() => go('set', { set: set.commit })}>{set.title}</Link>, {plural(set.items, 'item')}
          </>
        )
      }
    >
      <Loaded query={query}>
        {(inspected) => (
          <>
            <Columns min={320}>
              <Signer submission={inspected} />
              <Section title="What it is">
                <SubmissionFacts submission={inspected} />
              </Section>
            </Columns>
            <RunForm reference={submission} submission={inspected} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
