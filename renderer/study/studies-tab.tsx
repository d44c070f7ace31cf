import { FlaskConical, PencilLine } from 'lucide-react';
import { useState } from 'react';
import type { SetTabProps } from '../keeper/tabs.ts';
import { go } from '../shell/navigation.ts';
import {
  Button,
  capitalise,
  dateTime,
  EmptyState,
  Link,
  Loaded,
  NextStep,
  Section,
  Table,
  useAction,
  useOperation,
} from '../ui/index.ts';
import { NewPlan } from './new-plan.tsx';

function UnsignedPlan({ set, amends }: SetTabProps & { amends?: string }) {
  const discard = useAction('savePlanDraft');
  const [doubting, setDoubting] = useState(false);
  return (
    <NextStep
      actions={
        <>
          <Button
            variant={doubting ? 'danger' : undefined}
            onBlur={() => setDoubting(false)}
            onClick={() => (doubting ? discard.run({ set }) : setDoubting(true))}
          >
            {doubting ? 'Discard it for good' : 'Discard it…'}
          </Button>
          <Button variant="primary" icon={PencilLine} onClick={() => go('plan', { set })}>
            Go on writing
          </Button>
        </>
      }
    >
      {amends ? `An amendment to "${amends}"` : 'A plan'} is written but not signed.
    </NextStep>
  );
}

export default function StudiesTab({ set }: SetTabProps) {
  return (
    <>
      <Loaded query={useOperation('listPlans', { set })}>
        {({ plans }) =>
          plans.length === 0 ? (
            <EmptyState icon={FlaskConical} title="No plan is signed">
              A plan fixes the question, the size, the tests and what may be said, before any result exists. To see one
              through, <Link onClick={() => go('example-study')}>try the example study</Link>.
            </EmptyState>
          ) : (
            <Section title="Signed plans">
              <Table
                label="Signed plans"
                rows={plans}
                columns={[
                  {
                    header: 'Plan',
                    cell: ({ plan }) => <Link onClick={() => go('study', { set, plan })}>{plan}</Link>,
                  },
                  { header: 'Signed', cell: ({ signed }) => dateTime(signed) },
                  { header: 'Amendments and deviations', numeric: true, cell: ({ changes }) => changes },
                  { header: 'Standing', cell: ({ stage }) => capitalise(stage) },
                ]}
              />
            </Section>
          )
        }
      </Loaded>
      <Loaded query={useOperation('planDraft', { set })}>
        {({ draft }) => (draft ? <UnsignedPlan set={set} amends={draft.amends} /> : <NewPlan set={set} />)}
      </Loaded>
    </>
  );
}
