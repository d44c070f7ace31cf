import { RotateCw } from 'lucide-react';
import { useState } from 'react';
import type { ShownAttempt } from '../../main/audit/answers.ts';
import type { Summary } from '../../main/audit/summary.ts';
import { useConditions } from '../sets/conditions.tsx';
import { outOf } from '../sets/counts.ts';
import { type Pacing, PacingFields } from '../sets/pacing.tsx';
import {
  Callout,
  count,
  Details,
  Dialog,
  Form,
  InView,
  OutcomeBadge,
  type Output,
  Table,
  useAction,
} from '../ui/index.ts';

/** The most that the operation gives. The table shows them a part at a time. */
const MOST_LISTED = 1000;

const Reply = ({ attempt: { outcome, answer, reason, stderr } }: { attempt: ShownAttempt }) => (
  <div className="reply">
    <OutcomeBadge outcome={outcome} />
    <p className={answer ? undefined : 'muted'}>{answer || [reason, stderr].filter(Boolean).join('\n')}</p>
  </div>
);

function Differences({ found: { differing, differences, items } }: { found: Output<'rerun'> }) {
  const headline =
    differing === 0 ? (
      <Callout tone="good" title={`All ${count(items)} answers are the same as the keeper recorded`} />
    ) : (
      <Callout tone="warn" title={`${outOf(differing, items)} answers ${differing === 1 ? 'differs' : 'differ'}`}>
        A design that samples or calls a service can differ by chance. For any other, ask the keeper why.
        {differing > differences.length && ` The first ${count(differences.length)}, by id, are below.`}
      </Callout>
    );
  return (
    <>
      <InView>{headline}</InView>
      {differing > 0 && (
        <Table
          label="Answers that differ"
          rows={differences}
          search={{ label: 'Find an item or a family among those listed', text: ({ id, family }) => `${id} ${family}` }}
          columns={[
            {
              header: 'Item',
              cell: ({ id, family }) => (
                <>
                  <code>{id}</code>
                  <p className="muted small">{family}</p>
                </>
              ),
            },
            {
              header: 'As the keeper recorded',
              width: '39%',
              cell: ({ recorded: [first] }) => first && <Reply attempt={first} />,
            },
            { header: 'Here, now', width: '39%', cell: ({ now }) => <Reply attempt={now} /> },
          ]}
        />
      )}
    </>
  );
}

interface RerunProps {
  set: Summary['set'];
  run: Summary['runs'][number];
  onClose(): void;
}

export function RerunDialog({ set, run, onClose }: RerunProps) {
  const rerun = useAction('rerun', { refetch: false });
  const [pacing, setPacing] = useState<Pacing>({});
  const { input, lacks, fields } = useConditions({
    asks: run.grants,
    setupAsks: run.setupGrants,
    oracles: [set.oracles, set.practiceOracles],
    labels: ['The keeper let it', 'The keeper let its set-up'],
  });
  // The design may have asked for more than the keeper let it have.
  const start = () =>
    rerun.run({ set: set.commit, run: run.run, ...input, withoutGrants: true, limit: MOST_LISTED, ...pacing });
  return (
    <Dialog
      wide
      title={`Run "${run.design}" again`}
      lead="On this computer, from the submission in the record. It shows whether the keeper's answers are really the design's."
      onClose={onClose}
    >
      <Form action={rerun} submit="Run it again" lacks={lacks} icon={RotateCw} onSubmit={start}>
        {fields}
        <Details summary="Pace and time limit">
          <PacingFields value={pacing} before={run.timeout} onChange={setPacing} />
        </Details>
      </Form>
      {rerun.result && <Differences found={rerun.result} />}
    </Dialog>
  );
}
