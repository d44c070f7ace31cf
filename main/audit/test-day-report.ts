import { showDate } from '../base/dates.ts';
import { count } from '../base/text.ts';
import type { SeenPerson } from '../custody/person.ts';
import { describeGrants } from '../runs/describe-run.ts';
import { totalOver } from '../runs/tally.ts';
import { describePassRates } from '../runs/tasks/pass-rates.ts';
import { OUTCOME_NAMES } from '../traps/evidence.ts';
import { describeOracles } from '../traps/oracle-terms.ts';
import { partsOf, partText } from '../traps/parts.ts';
import { taskFacts } from '../traps/task-words.ts';
import { clipped } from './answers.ts';
import { COUNT_COLUMNS, countCells, totalRows } from './count-rows.ts';
import {
  type Blocks,
  callout,
  checklist,
  codeBlock,
  type Document,
  document,
  facts,
  heading,
  list,
  outcomePlot,
  paragraph,
  table,
} from './document/model.ts';
import { firstItems, type ItemRow, itemRow } from './item-rows.ts';
import type { Opening } from './opening.ts';
import type { Summary } from './summary.ts';
import { taskText } from './task-attempts.ts';
import { taskSection } from './task-report.ts';

/** A page must stay one that a browser can open and a person can print. The other files hold everything. */
const MOST = { items: 300, answers: 3000, families: 200 };

const LIMITS_OF_A_PASS = [
  'A design that handles these items can still fail on cases that nobody thought to write.',
  'The items were chosen to be awkward, so the scores are not error rates in ordinary use.',
  'The checklist cannot show that the sealer or keeper told no one, or did not run designs on a copy of the set.',
  "The transcripts are the keeper's. To test them, run a submission again with trapseal rerun.",
  "Dates are their signers' claims, unless the commit hash was posted or put in git history at the time.",
];

const named = ({ name, fingerprint }: SeenPerson) => `${name} (${fingerprint})`;

function runSection(run: Summary['runs'][number]): Blocks {
  const { repeats, verdict, flipped, passRates } = run.results;
  const totals = totalOver(repeats);
  const { families, pairs, wholeFamilies } = totals;
  const rows = [
    ...families.slice(0, MOST.families).map((counts) => ({ label: counts.name, counts })),
    ...totalRows(totals).map(({ label, counts }) => ({ label: { strong: label }, counts })),
  ];
  return [
    heading(run.label, 3),
    facts({
      From: run.designer && named(run.designer),
      Run: `${run.purpose}, started ${showDate(run.started)}${run.ended ? '' : ', never ended'}`,
      Contained: describeGrants(run),
      Oracles: run.oracles && describeOracles(run.oracles),
      Tasks: passRates && describePassRates(passRates),
      Verdict: verdict === 'scored' ? verdict : 'inconclusive: it handled under half of the controls',
      Bar: run.bar && (run.bar.met ? 'met' : 'not met'),
      Pairs: pairs.total > 0 && `${pairs.handled} of ${pairs.total} handled`,
      'Whole families': `${wholeFamilies.handled} of ${wholeFamilies.total}`,
      Repeats: repeats.length > 1 && `${repeats.length}, added up here; ${count(flipped, 'item')} flipped`,
      'Reported cost': run.cost > 0 && run.cost.toLocaleString('en', { maximumSignificantDigits: 6 }),
    }),
    table(
      ['Family', ...COUNT_COLUMNS],
      rows.map(({ label, counts }) => [label, ...countCells(counts)]),
    ),
    families.length > MOST.families && paragraph(`The first ${MOST.families} families are listed.`),
  ];
}

function itemSection({ item, withdrawn, attempts }: ItemRow, { runs }: Summary): Blocks {
  const input = [...partsOf(item.input)].map(([name, part]) => `${name && `${name}: `}${partText(part)}`);
  const answers = attempts.flatMap((repeats, at) =>
    repeats.map(({ outcome, answer, reason, task }) => [
      runs[at]?.label ?? '',
      task ? clipped(`${reason}\n${taskText(task)}`, 600) : clipped(answer, 300) || reason,
      { strong: OUTCOME_NAMES[outcome] },
    ]),
  );
  return [
    heading(`${item.family}: ${item.id}${item.control ? ' (control)' : ''}`, 3),
    codeBlock(clipped(input.join('\n'))),
    facts({
      ...taskFacts(item),
      'Right handling': clipped(item.handling),
      Why: item.why && clipped(item.why),
      Withdrawn: withdrawn,
    }),
    answers.length > 0 && table(['Design', 'Answer', 'Outcome'], answers),
  ];
}

function itemsSection(opening: Opening, summary: Summary): Blocks {
  const perItem = opening.runs.reduce((all, { tally }) => all + tally.repeats, 0);
  const shown = firstItems(opening.set, Math.min(MOST.items, Math.floor(MOST.answers / perItem)));
  return [
    heading('Items and answers'),
    shown.length < opening.set.size &&
      paragraph(`The first ${shown.length} are shown. All are in items.jsonl, and every answer is in attempts.csv.`),
    shown.map((item) => itemSection(itemRow(opening, item), summary)),
  ];
}

function makingSection({ set, warnings, errata, burned, grid }: Summary): Blocks {
  const dropped = grid.filter(({ decision }) => decision === 'dropped');
  const section = (title: string, items: string[]) => items.length > 0 && [heading(title, 3), list(items)];
  const sections = [
    section('Confounds that the sealer declared', set.confounds),
    section(
      'Warnings at sealing',
      warnings.map(({ message, items }) => `${message}${items.length > 0 ? ` (${items.join(', ')})` : ''}`),
    ),
    section(
      'Withdrawn items',
      errata.map(({ id, reason, created }) => `${id}, on ${showDate(created)}: ${reason}`),
    ),
    section(
      'Burned families',
      burned.map(({ family, cause }) => `${family}: ${cause}`),
    ),
    section(
      'Grid cells that were dropped',
      dropped.map(({ part, word, reason }) => `${part}, "${word}": ${reason ?? 'no reason given'}`),
    ),
  ];
  return sections.some(Boolean) ? [heading('What bears on the results'), sections] : [];
}

function custodySection({ exposure, ledger }: Summary): Blocks {
  if (ledger.length === 0) return [];
  return [
    heading('Who had access'),
    table(
      ['Who', 'Role', 'What they had', 'Most bits in scorecards'],
      exposure.map(({ who, fingerprint, roles, told, bits }) => [
        fingerprint ? `${who} (${fingerprint})` : who,
        roles.join(', '),
        told.join('; '),
        bits ?? '',
      ]),
    ),
    heading('The ledger'),
    table(
      ['Entry', 'When', 'What'],
      ledger.map(({ seq, created, text }) => [seq, showDate(created), text]),
    ),
  ];
}

export function testDayReport(opening: Opening, summary: Summary): Document {
  const { set, checks, runs, shares } = summary;
  const failed = checks.filter(({ result }) => result === 'fail').length;
  return document(set.title, 'Test day report', [
    summary.ok
      ? callout('good', 'Every check that could be made has passed.')
      : callout('bad', `${count(failed, 'check')} failed. Do not rely on the results until that is explained.`),
    facts({
      'Commit hash': { code: set.commit },
      Sealed: `${showDate(set.created)} by ${named(set.sealer)}`,
      Keeper: named(set.keeper),
      'Opening date': set.opens && showDate(set.opens),
      Opened: `${showDate(summary.opened)} by ${named(summary.opener)}`,
      'Early because': summary.early,
      'With shares from': shares
        .map(({ holder, early }) => `${named(holder)}${early ? `, released early: "${early}"` : ''}`)
        .join('\n'),
    }),
    heading('Checklist'),
    checklist(checks),
    runs.length > 0 && [
      heading('Results'),
      outcomePlot(
        'Outcomes of each run, counted again from its transcript',
        runs.map(({ label, results }) => ({ label, counts: totalOver(results.repeats).total })),
      ),
      runs.map(runSection),
    ],
    taskSection(summary.tasks, summary.probes),
    summary.studies.length > 0 && [
      heading('Studies'),
      list(summary.studies.map(({ name, question }, at) => `${name}: ${question} See study-${at + 1}-report.html.`)),
    ],
    makingSection(summary),
    custodySection(summary),
    heading('What a pass does not mean'),
    list(LIMITS_OF_A_PASS),
    heading('How to verify this'),
    codeBlock(`trapseal verify RECORD SCORECARD… --commit ${set.commit}\ntail -n +2 SET.trapset | age -d -i key.txt`),
    itemsSection(opening, summary),
  ]);
}
