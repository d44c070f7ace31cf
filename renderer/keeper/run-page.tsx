import { Play } from 'lucide-react';
import { ScorecardView } from '../sets/scorecard.tsx';
import { go } from '../shell/navigation.ts';
import {
  Button,
  count,
  Loaded,
  NextStep,
  Page,
  ProgressBar,
  Row,
  SaveFile,
  Section,
  Stack,
  slug,
  useOperation,
} from '../ui/index.ts';
import { EndRun } from './end-run.tsx';
import { RunAnswers } from './run-answers.tsx';
import { SetLink } from './set-link.tsx';
import { type RunProps, useSetStatus } from './status.tsx';

function Going({ status, run: { answered = 0, plannedRepeats } }: RunProps) {
  return (
    <Section title="This run is under way" lead="Its scorecard will appear here when it ends.">
      <ProgressBar progress={{ step: 'Running', done: answered, total: status.items * plannedRepeats }} />
    </Section>
  );
}

function Unended({ status, run: { run, answered = 0, plannedRepeats, submission } }: RunProps) {
  return (
    <Section
      title="This run has not ended"
      lead={`${count(answered)} of ${count(status.items * plannedRepeats)} answers are stored. Resuming asks only for the rest and costs no more budget.`}
    >
      <Row>
        {submission && (
          <Button variant="primary" icon={Play} onClick={() => go('submission', { submission })}>
            Resume it
          </Button>
        )}
        <EndRun set={status.commit} run={run} />
      </Row>
    </Section>
  );
}

function Ended({ status, run }: RunProps) {
  const reference = { set: status.commit, run: run.run };
  return (
    <>
      <NextStep>
        <Stack gap="small">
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
        </Stack>
      </NextStep>
      <Loaded query={useOperation('scorecard', reference)}>{(card) => <ScorecardView card={card} />}</Loaded>
      <RunAnswers status={status} run={run} />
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
        <>
          On <SetLink set={set} />
        </>
      }
    >
      <Loaded query={query}>{(status) => run && <View status={status} run={run} />}</Loaded>
    </Page>
  );
}
