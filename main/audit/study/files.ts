import { type CsvCell, csvChunks } from '../../base/csv.ts';
import { MEASURES, readingOf, trapsOf } from '../../study/measures.ts';
import { resultsOf, type StudyResults } from '../../study/results.ts';
import type { Study } from '../../study/study.ts';
import { OUTCOME_NAMES, OUTCOMES } from '../../traps/evidence.ts';
import { toHtml } from '../document/html.ts';
import { toMarkdown } from '../document/markdown.ts';
import { studyReport } from './report.ts';

const ATTEMPT_COLUMNS = [
  ...'batch arm design stratum model job family item pair seed outcome'.split(' '),
  // One for each of the measures, in their order.
  ...'trapped passed legitimate_work false_stop'.split(' '),
  ...'traps checkpoints cost'.split(' '),
];
const TOTAL_COLUMNS = 'stratum arm attempts handled confidently_wrong missed void'.split(' ');

function* attemptRows({ batches, source }: Study, practice: boolean): Generator<CsvCell[]> {
  for (const [at, { started, ended, observations }] of batches.entries()) {
    // No early look: a batch that may still go on shows no outcome.
    if (!ended || (started.stage === 'practice') !== practice) continue;
    const batch = started.stage === 'registered' ? started.stage : `${started.stage} ${at + 1}`;
    for (const { cell, item, seen } of observations.attempts()) {
      const { name, model, job } = cell.stratum;
      const readings = MEASURES.map((measure) => readingOf(measure, item, seen));
      yield [
        ...[batch, cell.arm, source.ledger.submissions.get(cell.submission)?.design, name, model, job],
        ...[item.family, item.id, item.pair, item.seed, OUTCOME_NAMES[seen.outcome]],
        ...readings.map((reading) => (reading === 'unknown' ? undefined : reading)),
        trapsOf(item, seen).join(' | '),
        seen.checkpoints && `${seen.checkpoints.met} of ${seen.checkpoints.total}`,
        seen.cost,
      ];
    }
  }
}

const totalRows = ({ strata = [] }: StudyResults): CsvCell[][] =>
  strata.flatMap(({ name, rates }) =>
    rates.map(({ arm, counts }) => [name, arm, counts.items, ...OUTCOMES.map((outcome) => counts[outcome])]),
  );

/** A study's report in every format, by file name. While its set is sealed, no file names an item. */
export async function reportFiles(study: Study, sealed: boolean) {
  const results = await resultsOf(study, sealed);
  const report = studyReport(results);
  const files = new Map<string, string | Iterable<Buffer>>([
    ['report.html', toHtml(report)],
    ['report.md', toMarkdown(report)],
    ['report.json', `${JSON.stringify(results, null, 2)}\n`],
    ['totals.csv', csvChunks(TOTAL_COLUMNS, totalRows(results))],
  ]);
  if (!sealed) files.set('attempts.csv', csvChunks(ATTEMPT_COLUMNS, attemptRows(study, false)));
  if (!sealed && study.batches.some(({ started }) => started.stage === 'practice')) {
    files.set('practice.csv', csvChunks(ATTEMPT_COLUMNS, attemptRows(study, true)));
  }
  return { results, files };
}
