import { type Chunks, inChunks } from '../base/bytes.ts';
import { type CsvCell, csvChunks } from '../base/csv.ts';
import { type Destination, writeAllDurably, writeOutputFolder } from '../base/output.ts';
import { paced, type Work } from '../base/work.ts';
import type { OpenSet } from '../custody/open-set.ts';
import { OUTCOME_NAMES } from '../traps/evidence.ts';
import { answerText } from './answers.ts';
import { toHtml } from './document/html.ts';
import type { Opening } from './opening.ts';
import { reportFiles } from './study/files.ts';
import type { Summary } from './summary.ts';
import { testDayReport } from './test-day-report.ts';

const ATTEMPT_COLUMNS =
  'run design purpose repeat family item pair seed outcome answer confidence checkpoints traps false_stop passed_on cost tokens'.split(
    ' ',
  );

const [OPENING, LINE_END] = [Buffer.from('{'), Buffer.from('\n')];

function* itemLines(set: OpenSet): Generator<Buffer> {
  for (let item = 0; item < set.size; item++) {
    yield OPENING;
    yield set.fieldsOf(item);
    yield LINE_END;
  }
}

function* attemptRows({ set, runs }: Opening): Generator<CsvCell[]> {
  for (const judged of runs) {
    const { run, design, purpose, repeats } = judged.run.started;
    for (let repeat = 0; repeat < repeats; repeat++) {
      for (const [item, { family, id, pair, seed }] of set.outlines.entries()) {
        const { evidence, judgement } = judged.attempt(item, repeat);
        const { outcome, confidence, checkpoints, traps, falseStop, passedOn, cost, tokens } = judgement;
        const found = [OUTCOME_NAMES[outcome], answerText(evidence, judgement), confidence];
        const work = checkpoints && `${checkpoints.met} of ${checkpoints.total}`;
        const ofTask = [traps?.length, falseStop === undefined ? undefined : Number(falseStop), passedOn];
        yield [run, design, purpose, repeat + 1, family, id, pair, seed, ...found, work, ...ofTask, cost, tokens];
      }
    }
  }
}

/** Writes an opened set in plain text, for its opener alone to read. */
export async function writeOpenedFolder(opening: Opening, summary: Summary, destination: Destination, work: Work) {
  const { set, keys } = opening;
  const key = `# Opens the set ${set.file.hash}:\n# tail -n +2 SET.trapset | age -d -i key.txt\n${keys.items}\n`;
  const long = (chunks: Iterable<Buffer>) => paced(chunks, 'Writing the files', work);
  const files = new Map<string, Chunks | string>([
    ['items.jsonl', long(inChunks(itemLines(set)))],
    ['attempts.csv', long(csvChunks(ATTEMPT_COLUMNS, attemptRows(opening)))],
    ['report.html', toHtml(testDayReport(opening, summary))],
    ['key.txt', key],
  ]);
  for (const [at, study] of opening.studies.entries()) {
    for (const [name, content] of (await reportFiles(study, false)).files) {
      files.set(`study-${at + 1}-${name}`, typeof content === 'string' ? content : long(content));
    }
  }
  return writeOutputFolder(destination, (folder) => writeAllDurably(folder, files));
}
