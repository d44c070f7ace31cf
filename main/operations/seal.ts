import { existsSync } from 'node:fs';
import { z } from 'zod';
import { describeSet, withHandling } from '../audit/describe.ts';
import { TrapsealError } from '../base/errors.ts';
import { checkFileDestination, writeOutput } from '../base/output.ts';
import { readDraft } from '../custody/draft-contents.ts';
import { identityOf } from '../custody/identity.ts';
import { KeptSet, startLedger } from '../custody/kept-set.ts';
import { recogniser } from '../custody/known-people.ts';
import { manifestFormat, rolesOf } from '../custody/manifest.ts';
import { nameWithKey } from '../custody/person.ts';
import { sealDraft } from '../custody/seal.ts';
import { bytesOf, readFileAs } from '../custody/signed-file.ts';
import { assertSameTerms, settleTerms, termsShape } from '../custody/terms.ts';
import { storedFile, storeFile } from '../custody/vault-files.ts';
import type { Finding } from '../traps/checks/index.ts';
import { Draft } from '../traps/draft.ts';
import { destination, name, operation, path } from './operation.ts';

const summarise = ({ check, level, message, hint, items }: Finding) => ({
  check,
  level,
  message,
  hint,
  count: items.length,
});

const plainSources = (draft: Draft): string[] => draft.record.sources.filter((source) => existsSync(source));

/** Exactly what a seal would make public, and what the checks find. `commit` is there once the draft is sealed. */
export const previewSeal = operation(z.object({ draft: name }), async (input, context) => {
  const draft = Draft.named(context.vault, input.draft);
  const { facts, findings } = await readDraft(draft, context);
  return {
    facts: { ...facts, practice: facts.practice.map(withHandling) },
    findings: findings.map(summarise),
    plainSources: plainSources(draft),
    commit: draft.record.commit,
  };
});

function refuseIfBlocked(findings: Finding[]): void {
  const blocking = findings.filter(({ level }) => level === 'blocks').map(({ message }) => message);
  if (blocking.length === 0) return;
  throw new TrapsealError(
    'check-failed',
    ['The draft cannot be sealed yet.', ...blocking].join('\n'),
    'See which items are meant with: trapseal check NAME',
  );
}

/** Seals a draft and writes the set's file. For a draft that is sealed already, it writes the same file again. */
export const seal = operation(z.object({ draft: name, ...termsShape, ...destination }), async (input, context) => {
  const { vault } = context;
  const draft = Draft.named(vault, input.draft);
  checkFileDestination(input);
  const { commit } = draft.record;
  let set = commit === undefined ? undefined : storedFile(vault, manifestFormat, commit);
  let warnings: Finding[] = [];
  if (set) {
    await assertSameTerms(vault, set.statement, input);
  } else {
    const terms = await settleTerms(vault, input);
    const contents = await readDraft(draft, context);
    refuseIfBlocked(contents.findings);
    warnings = contents.findings;
    set = await sealDraft(draft, contents, terms, context);
  }
  context.progress({ step: 'Writing the file' });
  return {
    ...describeSet(set, recogniser(vault.dir)),
    out: await writeOutput(input, bytesOf(set)),
    again: commit !== undefined,
    warnings: warnings.map(summarise),
    plainSources: plainSources(draft),
  };
});

/** Takes a set that names me as its keeper into my vault, once it proves to open and to be what it states. */
export const keep = operation(z.object({ file: path }), async ({ file }, context) => {
  const { vault } = context;
  const set = await readFileAs(file, manifestFormat);
  if (!rolesOf(set.statement, identityOf(vault).person).includes('keeper')) {
    throw new TrapsealError(
      'refused',
      `The keeper of this set is ${nameWithKey(set.statement.keeper.person)}, not you.`,
      "Use that person's vault. A keeper is named at sealing.",
    );
  }
  // Loaded late, since sealing needs none of the audit.
  const { openedSets } = await import('../audit/unseal.ts');
  const kept = new KeptSet(vault, set);
  (await kept.open(context)).checkCounts();
  await storeFile(vault, set, () => {
    startLedger(vault, set);
    const opened = openedSets(vault).get(set.hash);
    if (opened) kept.noteUnsealing(opened.ceremony.early);
  });
  return describeSet(set, recogniser(vault.dir));
});
