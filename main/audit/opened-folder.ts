import { join } from 'node:path';
import { inChunks } from '../base/bytes.ts';
import { type CsvCell, csvChunks } from '../base/csv.ts';
import { type Destination, writeDurably, writeOutputFolder } from '../base/output.ts';
import { allEnded, paced, type Work } from '../base/work.ts';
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
export function writeOpenedFolder(opening: Opening, summary: Summary, destination: Destination, work: Work) {
  const { set, keys } = opening;
  const key = `# Opens the set ${set.file.hash}:\n# tail -n +2 SET.trapset | age -d -i key.txt\n${keys.items}\n`;
  return writeOutputFolder(destination, async (folder) => {
    const write = (name: string, content: Iterable<Buffer> | string) =>
      writeDurably(
        join(folder, name),
        typeof content === 'string' ? content : paced(content, 'Writing the files', work),
        0o600,
      );
    await allEnded([
      write('report.html', toHtml(testDayReport(opening, summary))),
      write('key.txt', key),
      write('items.jsonl', inChunks(itemLines(set))),
      write('attempts.csv', csvChunks(ATTEMPT_COLUMNS, attemptRows(opening))),
    ]);
    for (const [at, study] of opening.studies.entries()) {
      for (const [name, content] of (await reportFiles(study, false)).files)
        await write(`study-${at + 1}-${name}`, content);
    }
  });
}
