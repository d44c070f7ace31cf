import { Play } from 'lucide-react';
import { useState } from 'react';
import type { Outcome } from '../../main/traps/evidence.ts';
import { Answer } from '../sets/item-card.tsx';
import { overRepeats } from '../sets/runs.tsx';
import { ScorecardView } from '../sets/scorecard.tsx';
import { go } from '../shell/navigation.ts';
import {
  Browser,
  Button,
  count,
  Form,
  Link,
  Loaded,
  NextStep,
  OUTCOME_LOOKS,
  OUTCOMES,
  OutcomeBadge,
  Page,
  ProgressBar,
  RadioGroup,
  SaveFile,
  Section,
  slug,
  useAction,
  useOperation,
} from '../ui/index.ts';
import { BehindDisclosure, type SetStatus, useSetStatus } from './status.tsx';

interface RunProps {
  status: SetStatus;
  run: SetStatus['runs'][number];
}

function Answers({ status, run }: RunProps) {
  const counts = run.results && overRepeats(run.results);
  const [outcome, setOutcome] = useState<Outcome | 'all'>(counts?.void ? 'void' : 'all');
  const spent = [
    run.cost ? `a cost of ${count(run.cost)}` : '',
    run.tokens ? `${count(run.tokens)} tokens` : '',
  ].filter(Boolean);
  return (
    <Section
      title="Answers"
      lead={`Not for the designer: what a design prints can quote sealed inputs. ${spent.length > 0 ? `It reported ${spent.join(' and ')}.` : ''}`}
    >
      <BehindDisclosure status={status} what="what a design printed">
        <RadioGroup
          label="Show"
          hideLabel
          inline
          options={[
            { value: 'all', label: 'All' },
            ...OUTCOMES.map((value) => ({ value, label: OUTCOME_LOOKS[value].label })),
          ]}
          value={outcome}
          onChange={setOutcome}
        />
        <Browser
          label="Answers"
          operation="runAnswers"
          input={{ set: status.commit, run: run.run, outcome: outcome === 'all' ? undefined : outcome, disclose: true }}
          page={(page) => page}
          empty={<p className="muted">No attempt had this outcome.</p>}
          detail={(row) => (
            <Answer by={run.plannedRepeats > 1 ? `${row.id}, repeat ${row.repeat}` : row.id} attempt={row} />
          )}
        >
          {(row) => (
            <>
              <code className="item-id clip">{row.id}</code>
              <span className="item-family clip muted">{row.family}</span>
              <span className="item-glimpse clip">{row.answer || row.reason}</span>
              <OutcomeBadge outcome={row.outcome} />
            </>
          )}
        </Browser>
      </BehindDisclosure>
    </Section>
  );
}

function Going({ status, run: { answered = 0, plannedRepeats } }: RunProps) {
  return (
    <Section title="This run is under way" lead="Its scorecard will appear here when it ends.">
      <ProgressBar progress={{ step: 'Running', done: answered, total: status.items * plannedRepeats }} />
    </Section>
  );
}

function Unended({ status, run: { run, answered = 0, plannedRepeats, submission } }: RunProps) {
  const close = useAction('closeRun');
  const resume = submission && (
    <Button variant="primary" icon={Play} onClick={() => go('submission', { submission })}>
      Resume it
    </Button>
  );
  return (
    <Section
      title="This run has not ended"
      lead={`${count(answered)} of ${count(status.items * plannedRepeats)} answers are stored. Resuming asks only for the rest and costs no more budget.`}
    >
      <Form
        action={close}
        danger
        submit="End it, and count the rest as void"
        actions={resume}
        onSubmit={() => close.run({ set: status.commit, run })}
      />
    </Section>
  );
}

function Ended({ status, run }: RunProps) {
  const reference = { set: status.commit, run: run.run };
  return (
    <>
      <NextStep>
        <div className="stack" data-gap="small">
          <p>
            {run.purpose === 'designer' && run.designer
              ? `Send ${run.designer.name} the scorecard.`
              : 'Save the scorecard to pass it on.'}{' '}
            It holds family names and counts, and nothing that the design printed.
          </p>
          <SaveFile
            primary
            operation="scorecard"
            input={reference}
            label="Save the scorecard…"
            name={`${slug(run.design)}.scorecard`}
          />
        </div>
      </NextStep>
      <Loaded query={useOperation('scorecard', reference)}>{(card) => <ScorecardView card={card} />}</Loaded>
      <Answers status={status} run={run} />
    </>
  );
}

export default function RunPage({ set, run: id }: { set: string; run: string }) {
  const query = useSetStatus(set);
  const run = query.data?.runs.find((each) => each.run === id);
  const View = run?.results ? Ended : run?.going ? Going : Unended;
  return (
    <Page
      eyebrow="Run"
      title={run?.design ?? 'Run'}
      lead={
        query.data && (
          <>
            On <Link onClick={() => go('set', { set })}>{query.data.title}</Link>
          </>
        )
      }
    >
      <Loaded query={query}>{(status) => run && <View status={status} run={run} />}</Loaded>
    </Page>
  );
}
