import { useState } from 'react';
import type { Grants } from '../../main/sandbox/grants.ts';
import { asBegun, useConditions } from '../sets/conditions.tsx';
import { grantPhrases } from '../sets/grants.tsx';
import { type Pacing, PacingFields } from '../sets/pacing.tsx';
import { Checkbox, Details, type Output } from '../ui/index.ts';
import type { StudyProps } from './report.tsx';

type Status = Output<'studyStatus'>;

export type StatusProps = StudyProps & { status: Status };

export type Needs = Output<'studyGrants'> & Partial<Pick<Status, 'unfinished'>>;

function together(asks: Grants[]): Grants {
  const all = (kind: 'hosts' | 'read' | 'env') => [...new Set(asks.flatMap((each) => each[kind]))];
  return { hosts: all('hosts'), read: all('read'), env: all('env'), stream: asks.some(({ stream }) => stream) };
}

/** The conditions and the pace, which are the same for all of a study's designs. */
export function useStudyConditions({ designs, oracles, timeout, unfinished }: Needs) {
  const setupAsks = together(designs.map((design) => design.setupAsks));
  const chosen = useConditions({
    asks: together(designs.map(({ asks }) => asks)),
    setupAsks: grantPhrases(setupAsks).length > 0 ? setupAsks : undefined,
    oracles,
    labels: ['Its designs ask to', 'Their set-up asks to'],
  });
  const [keepVoids, setKeepVoids] = useState(false);
  const [pacing, setPacing] = useState<Pacing>({});
  const { input, lacks, fields } = unfinished ? asBegun(unfinished, oracles) : chosen;
  return {
    input: { ...input, ...pacing, ...(unfinished && { keepVoids }) },
    lacks,
    fields: (
      <>
        {fields}
        <Details summary={unfinished ? 'Pace, time limit and voids' : 'Pace and time limit'}>
          <PacingFields value={pacing} before={unfinished?.timeout ?? timeout} onChange={setPacing} />
          {unfinished && (
            <Checkbox
              label="Go on through a long row of voids"
              hint="Such a row otherwise pauses the study, as an outage. Voids count against the claim."
              value={keepVoids}
              onChange={setKeepVoids}
            />
          )}
        </Details>
      </>
    ),
  };
}
