import { COUNT_COLUMNS, countCells, totalRows } from '../../audit/count-rows.ts';
import type { ScorecardDescription } from '../../audit/describe.ts';
import type { Check } from '../../audit/document/model.ts';
import { count } from '../../base/text.ts';
import type { RepeatCounts } from '../../custody/results.ts';
import { describeBar, describeGrants } from '../../runs/describe-run.ts';
import { totalOver } from '../../runs/tally.ts';
import { describePassRates } from '../../runs/tasks/pass-rates.ts';
import type { Outcome } from '../../traps/evidence.ts';
import { describeOracles } from '../../traps/oracle-terms.ts';
import { bad, bold, caution, dim, facts, good, type Lines, line, type Styled, type Text, table } from '../terminal.ts';
import { person } from './people.ts';

const OUTCOME_MARKS = {
  handled: () => good('✓ handled'),
  confidentlyWrong: () => bad('✗ confidently wrong'),
  missed: () => caution('– missed'),
  void: () => dim('∅ void'),
};
export const outcomeMark = (outcome: Outcome): Styled => OUTCOME_MARKS[outcome]();

export const outOf = ({ handled, total }: RepeatCounts['pairs']): string =>
  `${handled.toLocaleString('en')} of ${total.toLocaleString('en')}`;

export function countsTable(repeat: RepeatCounts): Lines {
  return table(
    ['Family', ...COUNT_COLUMNS],
    [
      ...repeat.families.map((family): Text[] => [family.name, ...countCells(family)]),
      ...totalRows(repeat).map(({ label, counts }) => [bold(label), ...countCells(counts)]),
    ],
  );
}

const verdictText = (verdict: ScorecardDescription['verdict']): Styled =>
  verdict === 'scored' ? good('scored') : caution('inconclusive: under half of the controls were handled');

export function scorecardLines(card: ScorecardDescription): Lines {
  const { repeats, bar } = card;
  const all = totalOver(repeats);
  return [
    line(bold(card.design), ' on ', bold(card.title), card.purpose === 'designer' ? '' : ` (${card.purpose})`),
    '',
    countsTable(all),
    '',
    facts({
      Verdict: verdictText(card.verdict),
      Bar: bar && line(bar.met ? good('met') : bad('not met'), dim(` (${describeBar(bar)})`)),
      Pairs: all.pairs.total > 0 && `${outOf(all.pairs)} handled`,
      'Whole families': outOf(all.wholeFamilies),
      Tasks: card.passRates && describePassRates(card.passRates),
      Repeats: repeats.length > 1 && `${repeats.length}, added up above; ${count(card.flipped, 'item')} flipped`,
      'Handled by repeat': repeats.length > 1 && repeats.map(({ total }) => total.handled).join(', '),
      Burned: card.burnedFamilies.join(', '),
      Run: card.isolation === 'sandbox' ? describeGrants(card) : caution(describeGrants(card)),
      Oracles: card.oracles && describeOracles(card.oracles),
    }),
    '',
    facts({
      Designer: card.designer && person(card.designer),
      'Signed by': person(card.signer),
      'Commit hash': card.commit,
    }),
  ];
}

const CHECK_MARKS = { pass: () => good('✓ passed'), fail: () => bad('✗ FAILED'), skipped: () => dim('– skipped') };

export const checklistLines = (checks: Check[]): Lines =>
  table(
    undefined,
    checks.flatMap(({ label, result, detail }): Text[][] => [
      [CHECK_MARKS[result](), label],
      ...(detail ? [['', result === 'fail' ? detail : dim(detail)]] : []),
    ]),
  );
