import { ArrowRight, Play } from 'lucide-react';
import { useState } from 'react';
import type { Described } from '../files/described.tsx';
import { UnsandboxedField } from '../sets/conditions.tsx';
import { overRepeats } from '../sets/counts.ts';
import { type Pacing, PacingFields } from '../sets/pacing.tsx';
import { oracleNeeds, useOracleGrant } from '../tasks/oracle-terms.tsx';
import { Button, Details, Form, InView, NextStep, Section, useAction } from '../ui/index.ts';
import { DesignFields, useDesign } from './design-fields.tsx';
import { Protocol } from './protocol.tsx';
import { Tried } from './tried.tsx';

export function TryTab({ set, onDone }: { set: Described<'set'>; onDone(): void }) {
  const { design, lacks } = useDesign();
  const trial = useAction('tryDesign', { refetch: false });
  const [pacing, setPacing] = useState<Pacing>({});
  const [unsandboxed, setUnsandboxed] = useState(false);
  const { allowOracles, isWithheld, field: grant } = useOracleGrant(oracleNeeds([set.practiceOracles], unsandboxed));
  const fails = trial.result && overRepeats(trial.result).void > 0;
  return (
    <>
      <Section
        title={set.practice.length === 0 ? 'See that it starts' : 'Try it on the practice items'}
        lead="It runs as the keeper will run it, and you see all that it prints. This costs no budget."
      >
        <Form
          action={trial}
          submit="Try it"
          icon={Play}
          lacks={lacks || (isWithheld && 'First agree to what the oracles need.')}
          onSubmit={() => trial.run({ set: set.file, ...design, ...pacing, unsandboxed, allowOracles })}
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
              ? 'It did not always answer. Mend the error below, and try again.'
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
