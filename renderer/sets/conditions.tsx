// What whoever runs a stranger's design decides about it.
import { useState } from 'react';
import type { RunTerms } from '../../main/custody/ledger-entries.ts';
import type { Grants } from '../../main/sandbox/grants.ts';
import type { OracleTerms } from '../../main/traps/oracle-terms.ts';
import { oracleNeeds, useOracleGrant } from '../tasks/oracle-terms.tsx';
import { Callout, Checkbox, Details } from '../ui/index.ts';
import { AskedGrants, grantsAll } from './asked-grants.tsx';
import { GrantFields, grantPhrases, NO_GRANTS } from './grants.tsx';

export const UnsandboxedField = (props: { value: boolean; onChange(value: boolean): void }) => (
  <Checkbox
    label="Run with no sandbox"
    hint="The design can then read your files, reach the network and keep every input."
    {...props}
  />
);

interface Wanted {
  asks: Grants;
  /** Only where there is a set-up command. */
  setupAsks?: Grants;
  oracles: (OracleTerms | undefined)[];
  /** What stands over the boxes for `asks`, and over those for `setupAsks`. */
  labels: [string, string];
}

/** The fields, what an operation takes of them, and what is still to be decided. Nothing is granted unticked. */
export function useConditions({ asks, setupAsks, oracles, labels }: Wanted) {
  const [grants, setGrants] = useState(NO_GRANTS);
  const [setupGrants, setSetupGrants] = useState(NO_GRANTS);
  const [withoutGrants, setWithoutGrants] = useState(false);
  const [unsandboxed, setUnsandboxed] = useState(false);
  const oracle = useOracleGrant(oracleNeeds(oracles, unsandboxed));
  const withheld = !grantsAll(asks, grants) || !grantsAll(setupAsks ?? NO_GRANTS, setupGrants);
  return {
    input: { grants, setupGrants, withoutGrants, unsandboxed, allowOracles: oracle.allowOracles },
    lacks: ((withheld && !withoutGrants) || oracle.isWithheld) && 'First grant what is asked for.',
    fields: (
      <>
        <AskedGrants label={labels[0]} asks={asks} value={grants} onChange={setGrants} />
        {setupAsks && (
          <AskedGrants setup label={labels[1]} asks={setupAsks} value={setupGrants} onChange={setSetupGrants} />
        )}
        {oracle.field}
        <Details summary={withheld ? 'Grant less or more, or drop the sandbox' : 'Grant more, or drop the sandbox'}>
          {withheld && (
            <Checkbox
              label="Run without what I have not granted"
              hint="It may then fail."
              value={withoutGrants}
              onChange={setWithoutGrants}
            />
          )}
          <GrantFields value={grants} onChange={setGrants} />
          {setupAsks && <GrantFields setup value={setupGrants} onChange={setSetupGrants} />}
          <UnsandboxedField value={unsandboxed} onChange={setUnsandboxed} />
        </Details>
        {unsandboxed && <Callout tone="warn" title="It will run with no sandbox" />}
      </>
    ),
  };
}

type Begun = Pick<RunTerms, 'grants' | 'setupGrants' | 'isolation'>;

/** What was cut short resumes only on the terms that the ledger has for it. */
export function asBegun({ grants, setupGrants, isolation }: Begun, oracles: Wanted['oracles']) {
  const unsandboxed = isolation === 'unsandboxed';
  const oracleRights = oracleNeeds(oracles, unsandboxed).join('; ');
  return {
    input: { grants, setupGrants, unsandboxed, withoutGrants: true, allowOracles: true },
    lacks: undefined,
    fields: (
      <p>
        It goes on as it began, {unsandboxed ? 'with no sandbox' : 'in the sandbox'}. Granted:{' '}
        {grantPhrases(grants).join(', ') || 'nothing'}.{oracleRights && ` The tasks' oracles ${oracleRights}.`}
      </p>
    ),
  };
}
