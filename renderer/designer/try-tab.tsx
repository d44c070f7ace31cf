import { ArrowRight, Play } from 'lucide-react';
import { useState } from 'react';
import { type Pacing, PacingFields, UnsandboxedField } from '../sets/conditions.tsx';
import { Answer, ItemCards } from '../sets/item-card.tsx';
import { outOf } from '../sets/results.tsx';
import { IsolationBadge, overRepeats } from '../sets/runs.tsx';
import { oracleNeeds, useOracleGrant } from '../tasks/oracle-terms.tsx';
import { PassRateFigures } from '../tasks/task-views.tsx';
import {
  Button,
  Details,
  Form,
  InView,
  NextStep,
  OutcomeBar,
  OutcomeLegend,
  type Output,
  Section,
  useAction,
  useOperation,
} from '../ui/index.ts';
import { DesignFields, useDesign } from './design-fields.tsx';
import { Protocol } from './protocol.tsx';

export function Tried({ tried, design = 'The design' }: { tried: Output<'tryDesign'>; design?: string }) {
  const counts = overRepeats(tried);
  return (
    <Section
      title={`${outOf(counts.handled, counts.items)} practice items handled`}
      actions={<IsolationBadge isolation={tried.isolation} />}
    >
      <OutcomeBar counts={counts} />
      <OutcomeLegend counts={counts} />
      {tried.passRates && <PassRateFigures rates={tried.passRates} repeats={1} />}
      <ItemCards
        label="Practice attempts"
        items={tried.attempts.map((attempt) => ({ ...attempt.item, attempt }))}
        answers={({ attempt }) => <Answer by={design} attempt={attempt} />}
      />
    </Section>
  );
}

export function TryTab({ set, onDone }: { set: string; onDone(): void }) {
  const { design, complete } = useDesign();
  const trial = useAction('tryDesign', { refetch: false });
  const [pacing, setPacing] = useState<Pacing>({});
  const [unsandboxed, setUnsandboxed] = useState(false);
  const shown = useOperation('show', { file: set }).data;
  const oracles = shown?.kind === 'set' ? shown.practiceOracles : undefined;
  const { allowOracles, isWithheld, field: grant } = useOracleGrant(oracleNeeds([oracles], unsandboxed));
  const fails = trial.result && overRepeats(trial.result).void > 0;
  return (
    <>
      <Section
        title={
          shown?.kind === 'set' && shown.practice.length === 0 ? 'See that it starts' : 'Try it on the practice items'
        }
        lead="It runs as the keeper will run it, and you see all that it prints. This costs no budget."
      >
        <Form
          action={trial}
          submit="Try it"
          icon={Play}
          disabled={!complete || isWithheld}
          onSubmit={() => trial.run({ set, ...design, ...pacing, unsandboxed, allowOracles })}
        >
          <DesignFields />
          {grant}
          <Details summary="Time limit and sandbox">
            <PacingFields value={pacing} onChange={setPacing} />
            <UnsandboxedField value={unsandboxed} onChange={setUnsandboxed} />
          </Details>
        </Form>
      </Section>
      {trial.result && (
        <InView>
          <NextStep
            actions={
              !fails && (
                <Button icon={ArrowRight} onClick={onDone}>
                  Go on to submit
                </Button>
              )
            }
          >
            {fails
              ? 'It gave no answer on some items. Mend the error below, and try again.'
              : trial.result.attempts.length > 0
                ? 'It starts and answers. Improve it and try again, or submit it.'
                : 'Nothing was seen to stop it from starting. This set has no practice items, so go by its brief.'}
          </NextStep>
          {trial.result.attempts.length > 0 && <Tried tried={trial.result} />}
        </InView>
      )}
      {!trial.result && <Protocol />}
    </>
  );
}
