import { statSync } from 'node:fs';
import type { Work } from '../../base/work.ts';
import { readRows } from '../../traps/import/rows/index.ts';
import { type About, objectRows, type ReadOptions, type Row } from '../../traps/import/rows/row.ts';
import { decode, peek, readChunks, STDIN } from '../../traps/import/rows/source.ts';
import { objectsAt, parseSample } from './log-json.ts';
import { badAnswers } from './reader.ts';

/** Where Inspect and promptfoo list their samples. */
const SAMPLE_LISTS = ['samples', 'results.results'];

async function* sampleTexts(file: string, encoding: string | undefined, seen: Set<string>, work: Work) {
  const source = readChunks(file, work);
  try {
    const [bytes, chunks] = await peek(source);
    if (!bytes) return;
    if (bytes.toString('latin1', 0, 4) === 'PK\x03\x04') {
      if (!/\.xlsx$/i.test(file)) yield* (await import('./eval-archive.ts')).archivedSamples(file, seen, work);
      return;
    }
    const [head = '', text] = await peek(decode(bytes, chunks, encoding));
    if (head.trimStart().startsWith('{')) yield* objectsAt(text, SAMPLE_LISTS, seen);
  } finally {
    await source.return(undefined);
  }
}

/** The rows of a table, or the samples of a harness's log. A sample's line is its place in the log. */
export async function* answerRows(file: string, options: ReadOptions, about: About, work: Work): AsyncGenerator<Row[]> {
  const seen = new Set<string>();
  const toRow = objectRows();
  let samples = 0;
  // A pipe can be read only once, so it is not first searched for a log.
  if (file !== STDIN && statSync(file).isFile()) {
    for await (const text of sampleTexts(file, options.encoding, seen, work))
      yield [toRow(++samples, parseSample(text))];
  }
  if (samples > 0) return;
  if (seen.has('eval')) {
    throw badAnswers(
      'This Inspect log has no samples. The accuracy that it states cannot be checked against the sealed targets.',
      'Run the task again without --no-log-samples.',
    );
  }
  if (seen.has('results') && seen.has('configs')) {
    throw badAnswers(
      "This is lm-eval's summary, which has no answers.",
      'Run it with --log_samples, and score samples_*.jsonl.',
    );
  }
  yield* readRows(file, options, work, about);
}
