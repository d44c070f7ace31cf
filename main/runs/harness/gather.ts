import { LIMITS, tooLarge } from '../../base/limits.ts';
import { count } from '../../base/text.ts';
import type { Work } from '../../base/work.ts';
import type { Evidence } from '../../traps/evidence.ts';
import type { Form } from '../../traps/form.ts';
import { type About, badLine, mention, type Row } from '../../traps/import/rows/row.ts';
import { answerRows } from './answer-file.ts';
import { LOG_READERS } from './logs.ts';
import { badAnswers, type Columns, type OutsideAnswer, type Reader } from './reader.ts';
import { expectedColumns, tableReader } from './table.ts';

const MOST_NAMED = 10;

export interface AnswerFile extends Columns {
  file: string;
  /** Which provider, prompt or filter to score, of a log that holds several. */
  only?: string;
  encoding?: string;
  sheet?: string;
}

export interface Entry {
  id: string;
  repeat: string | undefined;
  evidence: Evidence;
}

export interface Gathered {
  reader: Reader;
  entries: Entry[];
  /** Where the answers were found. */
  from: string[];
  notes: string[];
}

/** A wrong --id can make ids of sealed text, so only what looks like an id is repeated. */
export function someIds(ids: Iterable<string>): string {
  const all = [...new Set(ids)];
  const more = all.length > MOST_NAMED ? ` and ${(all.length - MOST_NAMED).toLocaleString('en')} more` : '';
  const named = (id: string) => (/^[\w$.:/#@+-]{1,64}$/.test(id) ? `"${id}"` : mention(id));
  return all.slice(0, MOST_NAMED).map(named).join(', ') + more;
}

function evidenceOf({ reply, failed }: OutsideAnswer): Evidence {
  if (failed) return { failure: 'harness' };
  if (!reply?.trim()) return { failure: 'empty' };
  // A copy, since a slice would keep the whole chunk of the file in memory.
  return reply.length > LIMITS.replyBytes ? { failure: 'flood' } : { reply: structuredClone(reply) };
}

function idOf({ id }: OutsideAnswer, row: Row, reader: Reader): string {
  const text = typeof id === 'string' || typeof id === 'number' ? String(id).trim() : '';
  if (text) return structuredClone(text);
  if (reader === tableReader) throw badLine(row.line, 'has no id', reader.idHint(row));
  throw badAnswers(`Sample ${row.line} of the ${reader.name} has no id.`, reader.idHint(row));
}

/** Answers from different providers, prompts or filters are different designs, and must not be mixed. */
function chooseVariant(variants: Map<string, Entry[]>, only: string | undefined): Entry[] {
  const names = [...variants.keys()];
  const chosen = names.filter((name) => !only || name === only || name.replace(/#\d+$/, '') === only);
  if (chosen.length === 1) return variants.get(chosen[0] ?? '') ?? [];
  if (names.join() === '') throw badAnswers('The file holds one design only.', 'Leave --only out.');
  throw badAnswers(
    `The log holds the answers of ${count(names.length, 'provider, prompt or filter', 'providers, prompts or filters')}: ${someIds(names)}.`,
    `Choose one, as in: --only '${names[0]}'`,
  );
}

/** Reads every answer in a file, and judges nothing. */
export async function gather(source: AnswerFile, form: Form, work: Work): Promise<Gathered> {
  const { file, encoding, sheet, only } = source;
  const about: About = { notes: [] };
  const variants = new Map<string, Entry[]>();
  const from = new Set<string>();
  let reader: Reader | undefined;
  let rows = 0;
  for await (const batch of answerRows(
    file,
    { expected: expectedColumns(source, form), encoding, sheet },
    about,
    work,
  )) {
    for (const row of batch) {
      if (++rows > LIMITS.attempts) throw tooLarge('The file', LIMITS.attempts, 'answers');
      reader ??= LOG_READERS.find(({ fits }) => fits(row)) ?? tableReader;
      const answer = reader.read(row, source, form);
      const { variant = '', repeat } = answer;
      if (!variants.has(variant)) variants.set(variant, []);
      variants.get(variant)?.push({ id: idOf(answer, row, reader), repeat, evidence: evidenceOf(answer) });
      if (answer.from && answer.reply && from.size < MOST_NAMED) from.add(answer.from);
    }
  }
  if (!reader)
    throw badAnswers('The file has no answers in it.', 'It needs a header, and a row of id and answer for each item.');
  const entries = chooseVariant(variants, only);
  if (entries.every(({ evidence }) => evidence.failure === 'empty')) {
    throw badAnswers(
      `None of the file's ${count(entries.length, 'row')} has an answer.`,
      'Say where it is with --answer.',
    );
  }
  return { reader, entries, from: [...from], notes: about.notes };
}
