import { useState } from 'react';
import type { Grants } from '../../main/sandbox/grants.ts';
import { AskedGrants, grantsAll, type Pacing, PacingFields, UnsandboxedField } from '../sets/conditions.tsx';
import { GrantFields, grantPhrases, NO_GRANTS } from '../sets/grants.tsx';
import { oracleNeeds, useOracleGrant } from '../tasks/oracle-terms.tsx';
import { Checkbox, Details, type Output } from '../ui/index.ts';

export type Status = Output<'studyStatus'>;

export type Needs = Output<'studyGrants'> & Partial<Pick<Status, 'unfinished'>>;

function together(asks: Grants[]): Grants {
  const all = (kind: 'hosts' | 'read' | 'env') => [...new Set(asks.flatMap((each) => each[kind]))];
  return { hosts: all('hosts'), read: all('read'), env: all('env'), stream: asks.some(({ stream }) => stream) };
}

/** What the keeper grants all of a study's designs: the fields, their values, and whether all is decided. */
export function useConditions({ designs, oracles, unfinished }: Needs) {
  const [grants, setGrants] = useState(NO_GRANTS);
  const [setupGrants, setSetupGrants] = useState(NO_GRANTS);
  const [withoutGrants, setWithoutGrants] = useState(false);
  const [unsandboxed, setUnsandboxed] = useState(false);
  const { allowOracles, isWithheld, field: grant } = useOracleGrant(oracleNeeds(oracles, unsandboxed));
  const [keepVoids, setKeepVoids] = useState(false);
  const [pacing, setPacing] = useState<Pacing>({});
  const pace = <PacingFields value={pacing} onChange={setPacing} />;

  if (unfinished) {
    const terms = { ...unfinished, unsandboxed: unfinished.isolation === 'unsandboxed' };
    const oracleRights = oracleNeeds(oracles, terms.unsandboxed).join('; ');
    return {
      decided: true,
      input: {
        grants: terms.grants,
        setupGrants: terms.setupGrants,
        unsandboxed: terms.unsandboxed,
        withoutGrants: true,
        allowOracles: true,
        keepVoids,
        ...pacing,
      },
      fields: (
        <>
          <p>
            It goes on as it began, {terms.unsandboxed ? 'with no sandbox' : 'in the sandbox'}. Granted:{' '}
            {grantPhrases(terms.grants).join(', ') || 'nothing'}.
            {oracleRights && ` The tasks’ oracles ${oracleRights}.`}
          </p>
          <Details summary="Pace, time limit and voids">
            {pace}
            <Checkbox
              label="Go on through a long row of voids"
              hint="Such a row otherwise pauses the study, as an outage. Voids count against the claim."
              value={keepVoids}
              onChange={setKeepVoids}
            />
          </Details>
        </>
      ),
    };
  }

  const asks = together(designs.map((design) => design.asks));
  const setupAsks = together(designs.map((design) => design.setupAsks));
  const withheld = !grantsAll(asks, grants) || !grantsAll(setupAsks, setupGrants);
  return {
    decided: (withoutGrants || !withheld) && !isWithheld,
    input: { grants, setupGrants, withoutGrants, unsandboxed, allowOracles, ...pacing },
    fields: (
      <>
        <AskedGrants label="Its designs ask to" asks={asks} value={grants} onChange={setGrants} />
        <AskedGrants
          setup
          label="Their set-up asks to"
          asks={setupAsks}
          value={setupGrants}
          onChange={setSetupGrants}
        />
        {grant}
        <Details summary="More grants, pace and sandbox" open={unsandboxed || undefined}>
          <GrantFields value={grants} onChange={setGrants} />
          {withheld && (
            <Checkbox label="Run without what I have not granted" value={withoutGrants} onChange={setWithoutGrants} />
          )}
          {pace}
          <UnsandboxedField value={unsandboxed} onChange={setUnsandboxed} />
        </Details>
      </>
    ),
  };
}
