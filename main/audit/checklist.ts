import { count } from '../base/text.ts';
import type { Ledger } from '../custody/ledger.ts';
import { goesBy, nameWithKey, type Person, type Recognise, samePerson } from '../custody/person.ts';
import { isEarly } from '../custody/shares.ts';
import type { SignedFile } from '../custody/signed-file.ts';
import type { Scorecard } from '../runs/scorecard.ts';
import type { Check } from './document/model.ts';
import { noting, type Opening } from './opening.ts';
import type { RecordFile } from './record.ts';
import { checkEitherWay, checkScorecard } from './witness.ts';

/** What the opener holds besides the record, to hold it against. */
export interface Witnesses {
  scorecards: SignedFile<Scorecard>[];
  records: RecordFile[];
  /** The commit hash, or its start, as the opener had it from elsewhere. */
  commit?: string;
}

const SIGNATURE_FAULTS = ['bad-signature', 'wrong-signer'];

const verdict = (label: string, faults: string[], detail: string): Check =>
  faults.length > 0 ? { label, result: 'fail', detail: faults.join(' ') } : { label, result: 'pass', detail };

function signatures({ set: { manifest }, history }: Opening, recognise: Recognise): Check {
  const named = (person: Person) => {
    const { trust } = recognise(person);
    return trust === 'you' || trust === 'known'
      ? nameWithKey(person)
      : `${nameWithKey(person)}, a key that the opener does not know`;
  };
  const fault = history?.fault;
  return verdict(
    'The signatures hold',
    fault && SIGNATURE_FAULTS.includes(fault.code) ? [fault.message] : [],
    `The set is signed by ${named(manifest.signer)}.${history ? ` The ledger is signed by ${named(manifest.keeper.person)}.` : ''}`,
  );
}

function commitHash({ set: { file } }: Opening, { commit }: Witnesses): Check {
  return verdict(
    'The items are those under the commit hash',
    commit && !file.hash.startsWith(commit) ? [`You expected ${commit}, but this set is ${file.hash}.`] : [],
    `The items give the Merkle root that ${file.hash} commits to. ${
      commit ? 'That is the hash that you gave.' : 'Compare it with the hash that was posted at sealing.'
    }`,
  );
}

async function counts({ set }: Opening): Promise<Check> {
  const faults: string[] = [];
  await noting(faults, () => set.checkCounts());
  const { items, families, pairs, controls } = set.manifest;
  return verdict(
    'Family names and counts match the items',
    faults,
    `${count(items, 'item')} in ${count(families.length, 'family', 'families')}, with ${count(pairs, 'pair')} and ${count(controls, 'control')}.`,
  );
}

async function unbroken(ledger: Ledger, fault: Error | undefined, { scorecards, records }: Witnesses) {
  const faults = fault ? [fault.message] : [];
  for (const { statement, name } of scorecards) await noting(faults, () => checkScorecard(ledger, statement, name));
  const later = records.filter(({ statement }) => statement.entries > ledger.entries.length);
  for (const record of records) await noting(faults, () => checkEitherWay(ledger, record));
  const forks = ledger
    .all('restored')
    .map(
      ({ seq, backupMade }) =>
        ` It forks at entry ${seq}: the vault was restored from a backup of ${backupMade}, and whatever was entered after that backup is not in it.`,
    );
  const witnessed =
    scorecards.length > 0
      ? `It agrees with ${count(scorecards.length, 'scorecard')} that you hold.`
      : "Give designers' scorecards too, to prove that no run was left out.";
  const outdated = later.length > 0 ? ' You hold a later record, which continues this one: unseal that instead.' : '';
  return [
    faults,
    `It has ${count(ledger.entries.length, 'entry', 'entries')}, and each follows the one before. ${witnessed}${outdated}${forks.join('')}`,
  ] as const;
}

function access({ ceremony }: Opening, ledger: Ledger) {
  const told = ledger.all('disclosure').filter(({ what }) => what !== 'family');
  const [unsealed] = ledger.all('unsealed');
  const faults = [...ledger.runs.values()].flatMap(({ started, submission }) => {
    if (!submission || started.purpose !== 'designer') return [];
    const { designer } = submission;
    if (unsealed && unsealed.seq < submission.seq) return [`"${started.design}" came in after the set was unsealed.`];
    const tipped = told.some(({ seq, to }) => seq < submission.seq && goesBy(designer, to));
    return tipped ? [`${designer.name} was given sealed text before submitting "${started.design}".`] : [];
  });
  const outside = [...ledger.runs.values()].filter(({ started }) => started.isolation !== 'sandbox').length;
  const free = [...ledger.runs.values()].filter(
    ({ started, submission }) =>
      started.purpose === 'baseline' && submission && ledger.runsLeft(submission.designer) !== undefined,
  ).length;
  const recipients = [...new Set(told.map(({ to }) => to))];
  const detail = [
    `${count(ledger.designers.size, 'designer')} got scorecards, and the ledger shows none seeing items before submitting.`,
    recipients.length > 0 && `Sealed text went to: ${recipients.join(', ')}.`,
    free > 0 && `${count(free, 'run')} of designers' submissions counted as a baseline, and so spent no budget.`,
    outside > 0 && `${count(outside, 'run')} had no sandbox, so could have kept the inputs.`,
    ...earlyOpenings(ceremony),
  ];
  return [faults, detail.filter(Boolean).join(' ')] as const;
}

const earlyOpenings = ({ opener, early, shares }: Opening['ceremony']): string[] => [
  ...shares.flatMap((share) => (share.early ? [`${share.holder.name} released a share early: "${share.early}".`] : [])),
  ...(early ? [`${opener.name} opened the set early: "${early}".`] : []),
];

/** Trapseal asks for a reason, so such a share was made by other means. */
const unexplainedShares = ({ set, ceremony: { opener, early, shares } }: Opening): string[] =>
  shares
    .filter((share) => isEarly(set.manifest, Date.parse(share.released)))
    .filter((share) => !(share.early ?? (samePerson(share.holder, opener) && early)))
    .map(({ holder }) => `${nameWithKey(holder)} released a share before the opening date, and gave no reason.`);

const HISTORY_LABELS = {
  ledger: 'The ledger is unbroken',
  submissions: 'Every submission came after the seal',
  scorecards: 'Every scorecard matches its transcript',
  ended: 'Every run that was started was ended',
  access: 'Who had access to what',
};

async function historyChecks(opening: Opening, witnesses: Witnesses): Promise<Check[]> {
  const { history, faults } = opening;
  if (!history) {
    const detail = "The set was opened without the keeper's record.";
    const access = [detail, ...earlyOpenings(opening.ceremony), ...unexplainedShares(opening)].join(' ');
    return Object.values(HISTORY_LABELS).map((label) => ({
      label,
      result: 'skipped',
      detail: label === HISTORY_LABELS.access ? access : detail,
    }));
  }
  const { ledger, fault } = history;
  const runs = [...ledger.runs.values()];
  const unended = runs
    .filter(({ ended }) => !ended)
    .map(({ started }) => `The run of "${started.design}" that started at ${started.created} has no end.`);
  const unread = fault ? ['The ledger is broken, so what follows the break cannot be checked.'] : [];
  const [accessFaults, accessDetail] = access(opening, ledger);
  return [
    verdict(HISTORY_LABELS.ledger, ...(await unbroken(ledger, fault, witnesses))),
    verdict(
      HISTORY_LABELS.submissions,
      [...faults.submissions, ...unread],
      `${count(ledger.submissions.size, 'submission')}, each signing the commit hash, which did not exist before the seal.`,
    ),
    verdict(
      HISTORY_LABELS.scorecards,
      [...faults.transcripts, ...unread],
      `Judging the answers of ${count(runs.length - unended.length, 'run')} again gave the counts that the keeper signed.`,
    ),
    verdict(HISTORY_LABELS.ended, [...unended, ...unread], `${count(runs.length, 'run')} started, and as many ended.`),
    verdict(HISTORY_LABELS.access, [...accessFaults, ...unexplainedShares(opening), ...unread], accessDetail),
  ];
}

function studyChecks({ history, faults }: Opening): Check[] {
  if (!history?.ledger.plans.size) return [];
  const { plans, batches } = history.ledger;
  const unended = batches
    .filter(({ ended }) => !ended)
    .map(({ started }) => `A batch of "${started.plan}" that started at ${started.created} has no end.`);
  const detail = `${count(plans.size, 'plan')}, each signed before its runs. Laying out ${count(batches.length, 'batch', 'batches')} and judging the attempts again gave what the keeper signed.`;
  return [verdict('Every study followed its plan', [...faults.studies, ...unended], detail)];
}

/** The verdict of test day, line by line. */
export const checklistOf = async (opening: Opening, witnesses: Witnesses, recognise: Recognise): Promise<Check[]> => [
  signatures(opening, recognise),
  commitHash(opening, witnesses),
  await counts(opening),
  ...(await historyChecks(opening, witnesses)),
  ...studyChecks(opening),
];
