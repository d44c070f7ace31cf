import { quote, join as shellJoin } from 'shlex';
import type { FileDescription, RunDescription, SetDescription } from '../../audit/describe.ts';
import { showDate } from '../../base/dates.ts';
import { count } from '../../base/text.ts';
import type { PublicFacts } from '../../custody/manifest.ts';
import { describeBar, listGrants } from '../../runs/describe-run.ts';
import { totalOver } from '../../runs/tally.ts';
import type { Field } from '../../traps/form.ts';
import { describeOracles } from '../../traps/oracle-terms.ts';
import { bad, bold, caution, facts, type Lines, line, next, quoted, table } from '../terminal.ts';
import { sideBySideLines } from './baselines.ts';
import { itemLines } from './items.ts';
import { person } from './people.ts';
import { outOf, scorecardLines } from './results.ts';

export function fieldValues(field: Field): string {
  if (field.type === 'choice') return `one of: ${field.choices.join(', ')}`;
  if (field.type === 'number') return `a number from ${field.min} to ${field.max}`;
  return field.type === 'boolean' ? 'true or false' : 'text';
}

type Public = Omit<PublicFacts, 'practice'> & { practice: unknown[] };

export const confoundWords = (confounds: string[]): string =>
  confounds.map((each, at) => (confounds.length > 1 ? `(${at + 1}) ${each}` : each)).join(' ');

const countFacts = (set: Public) => ({
  Holds: `${count(set.items, 'item')}, ${count(set.pairs, 'pair')}, ${count(set.controls, 'control')}`,
  Grid: set.grid.kept + set.grid.dropped > 0 && `${count(set.grid.kept, 'cell')} kept, ${set.grid.dropped} dropped`,
  Oracles: set.oracles && describeOracles(set.oracles),
  Confounds: confoundWords(set.confounds),
});

export const setFacts = (set: SetDescription, more: Parameters<typeof facts>[0] = {}): Lines => [
  facts({
    'Commit hash': set.commit,
    ...countFacts(set),
    Sealer: person(set.sealer),
    Keeper: person(set.keeper),
    ...Object.fromEntries(set.reviewers.map((reviewer, at) => [`Reviewer ${at + 1}`, person(reviewer)])),
    Opening:
      set.quorum === 0 ? 'by the keeper alone' : `by ${set.quorum} of ${count(set.reviewers.length, 'reviewer')}`,
    'Not before': set.opens && showDate(set.opens),
    Budget: `${count(set.budget, 'run')} for each designer`,
    ...more,
  }),
];

export const familyTable = ({ families }: Public): Lines =>
  table(
    ['Family', 'Items', families.some(({ origin }) => origin) ? 'Origin' : ''],
    families.map(({ name, items, origin }) => [name, items, origin ?? '']),
  );

export const runsTable = (runs: RunDescription[]): Lines =>
  runs.length === 0
    ? ['  No runs yet.']
    : table(
        ['Run', 'Design', 'From', 'As', 'Handled', 'Pairs', 'Verdict'],
        runs.map(({ run, design, designer, purpose, results }) => {
          const all = results && totalOver(results.repeats);
          const scores = all ? [outOf({ ...all.total, total: all.total.items }), outOf(all.pairs)] : ['', ''];
          const verdict = results?.verdict ?? caution('not ended');
          return [run.slice(0, 8), design, designer?.name ?? 'a harness', purpose, ...scores, verdict];
        }),
      );

export function publicFactLines(set: Public, factLines: Lines = facts(countFacts(set))): Lines {
  return [
    set.brief !== '' && ['', quoted(set.brief)],
    '',
    set.oracles?.tasks !== set.items &&
      table(
        ['Answer field', 'Values', ''],
        set.form.map((field) => [field.name, fieldValues(field), field.description ?? '']),
      ),
    set.oracles &&
      `  ${count(set.oracles.tasks, 'item is a task', 'items are tasks')}: work in the "workspace", then reply {"done": true} or {"defer": true}.`,
    `  A confidence under ${set.threshold} counts as deferring.${set.secondAttempt ? ' A failed task gets a second attempt.' : ''}`,
    '',
    familyTable(set),
    set.practice.length > 0
      ? `  Besides these, ${count(set.practice.length, 'practice item is', 'practice items are')} public.`
      : '  There are no practice items.',
    '',
    factLines,
  ];
}

function contentLines(file: FileDescription): Lines {
  const signed = { 'Signed by': person(file.signer), Dated: showDate(file.created) };
  switch (file.kind) {
    case 'set':
      return [line(bold(file.title), ': a sealed set'), publicFactLines(file, setFacts(file))];
    case 'scorecard':
      return scorecardLines(file);
    case 'identity':
      return [bold('A public identity'), facts({ Of: person(file.signer), Dated: signed.Dated })];
    case 'backup':
      return [bold('An encrypted backup of a vault'), facts(signed)];
    case 'submission':
      return [
        line(bold(file.design), ': a submission'),
        facts({
          ...signed,
          'For the set': file.commit,
          Command: shellJoin(file.command),
          'Asks for': listGrants(file.asks).join(', ') || 'nothing',
          'Set-up': file.setup,
          'Set-up asks for': listGrants(file.setupAsks).join(', '),
          Holds: `${count(file.files, 'file')}, ${count(file.bytes, 'byte')}`,
          'Folder hash': file.folderHash,
          'Git commit': file.git && `${file.git.commit}${file.git.dirty ? ', with changes' : ''}`,
        }),
      ];
    case 'bar':
      return [
        line(bold(file.title), ': a bar'),
        facts({ 'A design needs': describeBar(file.bar), ...signed, 'For the set': file.commit }),
        file.baselines.length > 0 && ['', sideBySideLines('Baselines', file.baselines)],
      ];
    case 'share':
      return [
        bold('A released share'),
        facts({ ...signed, To: person(file.to), 'For the set': file.commit, 'Early because': file.early }),
      ];
    case 'reveal':
      return [
        line(bold(file.family), ': a revealed family of ', bold(file.set.title)),
        facts({ ...signed, 'Commit hash': file.commit }),
        file.items.map((item) => ['', itemLines(item)]),
      ];
    case 'record':
      return [
        line(bold(file.set.title), `: a record of ${count(file.entries, 'ledger entry', 'ledger entries')}`),
        setFacts(file.set),
        '',
        runsTable(file.runs),
        file.restores > 0 && caution('The ledger forks: the vault was restored from a backup.'),
        file.ledgerFault && bad(file.ledgerFault),
      ];
  }
}

/** FILE stands for the file that is shown. */
const NEXT: Partial<Record<FileDescription['kind'], string>> = {
  set: 'try a design before you submit it: trapseal try FILE DIR -- COMMAND',
  identity: 'compare the fingerprint with its owner, then: trapseal people add FILE',
  submission: 'its keeper runs it: trapseal run FILE --out SCORECARD',
  scorecard: 'keep it. On test day it proves that this run is in the record.',
  bar: 'submit a design. Its scorecard will say whether it met the bar.',
  record: 'trapseal unseal FILE SHARE… --out DIR',
  share: 'trapseal unseal RECORD FILE --out DIR',
  backup: 'trapseal restore FILE --vault DIR',
};

export const witnessText = ({ commit, date }: NonNullable<FileDescription['firstCommit']>): string =>
  `First in git at commit ${commit.slice(0, 12)}, dated ${date}.`;

export function fileLines(path: string, file: FileDescription, withPractice: boolean): Lines {
  const step = NEXT[file.kind]?.replace('FILE', () => quote(path));
  return [
    contentLines(file),
    file.firstCommit && `  ${witnessText(file.firstCommit)}`,
    withPractice && file.kind === 'set' && file.practice.map((item) => ['', itemLines(item)]),
    step && next(step),
  ];
}
