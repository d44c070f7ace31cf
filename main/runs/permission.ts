import { quote } from 'shlex';
import { z } from 'zod';
import { TrapsealError } from '../base/errors.ts';
import { count } from '../base/text.ts';
import type { KeptSet } from '../custody/kept-set.ts';
import { recogniser, remember } from '../custody/known-people.ts';
import { type RunTerms, runTermsSchema } from '../custody/ledger-entries.ts';
import { type Manifest, rolesOf } from '../custody/manifest.ts';
import { fingerprint, goesBy, nameWithKey } from '../custody/person.ts';
import { type Grants, grantsSchema, NO_GRANTS } from '../sandbox/grants.ts';
import { termsUnder, withOracleOf } from '../traps/oracle-terms.ts';
import type { Conditions } from './design.ts';
import type { Launch, Submission } from './submission-format.ts';
import { checkOracleTerms } from './tasks/permission.ts';

const DEFAULT_TIMEOUT = 60;

/** What whoever runs a design decides about it. */
export const conditionsShape = {
  grants: grantsSchema.default(NO_GRANTS),
  setupGrants: grantsSchema.default(NO_GRANTS),
  /** Run although something that the design asks for is not granted. */
  withoutGrants: z.boolean().default(false),
  unsandboxed: z.boolean().default(false),
  /** Gives the oracles of the set's tasks what its manifest says that they need. */
  allowOracles: z.boolean().default(false),
  /** Seconds for one item. What is resumed or run again has, by default, what it had before. */
  timeout: runTermsSchema.shape.timeout,
};
export type Choices = z.infer<z.ZodObject<typeof conditionsShape>> & Pick<Conditions, 'vault'>;

function flagsToGrant(asks: Grants, grants: Grants, [host, read, env]: [string, string, string]): string[] {
  const missing = (flag: string, kind: 'hosts' | 'read' | 'env') =>
    asks[kind].filter((asked) => !grants[kind].includes(asked)).map((asked) => `${flag} ${quote(asked)}`);
  const stream = asks.stream && !grants.stream ? ['--allow-stream'] : [];
  return [...stream, ...missing(host, 'hosts'), ...missing(read, 'read'), ...missing(env, 'env')];
}

/** Holds the keeper's choices against what a design asks for, and the oracles of the set that it will meet. */
export function conditionsFor(
  launch: Launch,
  choices: Choices,
  set: Pick<Manifest, 'oracles' | 'practice'>,
): Conditions {
  const missing = [
    ...flagsToGrant(launch.asks, choices.grants, ['--allow-host', '--allow-read', '--env']),
    ...flagsToGrant(launch.setupAsks, choices.setupGrants, ['--setup-host', '--setup-read', '--setup-env']),
  ];
  if (missing.length > 0 && !choices.withoutGrants) {
    throw new TrapsealError(
      'not-granted',
      [
        `The design asks for what you have not granted: ${missing.join(' ')}`,
        launch.asks.hosts.length > 0 && 'A granted host receives every sealed input.',
        launch.asks.stream && 'A streaming design sees both halves of each pair.',
      ]
        .filter(Boolean)
        .join('\n'),
      'Grant what you agree to. To run it without the rest, add --without-grants.',
    );
  }
  const isolation = choices.unsandboxed ? 'unsandboxed' : 'sandbox';
  const oracles = termsUnder(isolation, set.practice.reduce(withOracleOf, set.oracles));
  checkOracleTerms(oracles, choices.allowOracles, choices.vault);
  return {
    isolation,
    oracles,
    // A design that did not ask to stream would not speak that protocol.
    grants: { ...choices.grants, stream: choices.grants.stream && launch.asks.stream },
    setupGrants: launch.setup ? choices.setupGrants : undefined,
    timeout: choices.timeout ?? DEFAULT_TIMEOUT,
    vault: choices.vault,
  };
}

/** The ledger promises each item its time, so what is resumed may be given more, but never less. */
export function resumedTimeout(
  chosen: number | undefined,
  { timeout = DEFAULT_TIMEOUT }: Pick<RunTerms, 'timeout'>,
): number {
  if (chosen === undefined || chosen >= timeout) return chosen ?? timeout;
  throw new TrapsealError(
    'refused',
    `It began with ${timeout} s for an item, so it cannot go on with less.`,
    'Leave --timeout out, or raise it.',
  );
}

/** Where a submission's signer stands with a set. */
export function standingOfDesigner(kept: KeptSet, { statement: { signer } }: Submission) {
  const { ledger } = kept;
  const designer = recogniser(kept.vault.dir)(signer);
  const runsLeft = ledger.runsLeft(signer);
  const namesake = [...ledger.designers.values()].find(({ person }) => goesBy(person, signer.name))?.person;
  const newKey = designer.trust === 'name-clash' || (runsLeft === undefined && namesake !== undefined);
  return {
    designer,
    /** Its roles in the set, which bar it from being a designer. */
    roles: rolesOf(kept.manifest, signer),
    admitted: runsLeft !== undefined,
    runsLeft: runsLeft ?? kept.manifest.budget,
    warning: newKey
      ? `You already know a different key by the name "${signer.name}". This one is new: ${fingerprint(signer)}.`
      : undefined,
  };
}

export interface Admission {
  admit: boolean;
  baseline: boolean;
}

/** Throws unless the submission may start a run now. */
export function checkAdmission(kept: KeptSet, submission: Submission, { admit, baseline }: Admission): void {
  const { roles, admitted, runsLeft, warning } = standingOfDesigner(kept, submission);
  const who = nameWithKey(submission.statement.signer);
  if (roles.length > 0 && !baseline) {
    throw new TrapsealError(
      'refused',
      `This design is signed by the set's ${roles.join(' and ')}, ${who}, so it is no blind test.`,
      'Run it as a baseline with --baseline.',
    );
  }
  if (roles.length === 0 && !admitted && !admit) {
    throw new TrapsealError(
      'not-admitted',
      [`${who} has not been admitted to this set.`, warning].filter(Boolean).join('\n'),
      'Compare the fingerprint with the designer, then pass --admit.',
    );
  }
  if (!baseline && runsLeft <= 0) {
    throw new TrapsealError(
      'no-budget',
      `${who} has used the whole budget of ${count(kept.manifest.budget, 'run')}.`,
      'Each scorecard tells something of the set, so more runs need a new set. To write an earlier scorecard again: trapseal scorecard SET RUN --out FILE',
    );
  }
}

/** Enters a submission, and its signer if new. Call it in the transaction that starts the run, so that none races it. */
export function enterSubmission(kept: KeptSet, submission: Submission): void {
  const { signer: designer, design, folderHash } = submission.statement;
  if (rolesOf(kept.manifest, designer).length === 0 && kept.ledger.runsLeft(designer) === undefined) {
    kept.append({ type: 'admission', designer });
    remember(kept.vault, designer);
  }
  if (!kept.ledger.submissions.has(submission.hash)) {
    kept.append({ type: 'submission', submission: submission.hash, designer, design, folderHash });
  }
}
