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
  /** Its place among the file's rows, from 0. */
  row: number;
  id: string;
  repeat: string;
  empty: boolean;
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
  return reply.length > LIMITS.replyBytes ? { failure: 'flood' } : { reply };
}

function idOf({ id }: OutsideAnswer, row: Row, reader: Reader): string {
  const text = typeof id === 'string' || typeof id === 'number' ? String(id).trim() : '';
  // A copy, since a slice would keep a whole chunk of the file in memory.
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

/** One reading of a file of answers. It keeps their ids, passes the answers themselves on, and judges nothing. */
export class Gathering {
  reader: Reader | undefined;
  rows = 0;
  readonly #source: AnswerFile;
  readonly #about: About = { notes: [] };
  readonly #variants = new Map<string, Entry[]>();
  readonly #from = new Set<string>();

  constructor(source: AnswerFile) {
    this.#source = source;
  }

  /** Gives a line of evidence for each row. */
  async *read(form: Form, work: Work): AsyncGenerator<Buffer> {
    const { file, encoding, sheet } = this.#source;
    const options = { expected: expectedColumns(this.#source, form), encoding, sheet };
    for await (const batch of answerRows(file, options, this.#about, work)) {
      yield Buffer.from(batch.map((row) => `${JSON.stringify(this.#take(row, form))}\n`).join(''));
    }
  }

  #take(row: Row, form: Form): Evidence {
    if (this.rows === LIMITS.attempts) throw tooLarge('The file', LIMITS.attempts, 'answers');
    this.reader ??= LOG_READERS.find(({ fits }) => fits(row)) ?? tableReader;
    const answer = this.reader.read(row, this.#source, form);
    const { variant = '', repeat = '', from, reply } = answer;
    const evidence = evidenceOf(answer);
    const entries = this.#variants.get(variant) ?? [];
    entries.push({ row: this.rows++, id: idOf(answer, row, this.reader), repeat, empty: evidence.failure === 'empty' });
    this.#variants.set(variant, entries);
    if (from && reply && this.#from.size < MOST_NAMED) this.#from.add(from);
    return evidence;
  }

  /** Once all is read: the rows to score, and how the file was understood. */
  finish(): { entries: Entry[]; notes: string[] } {
    if (!this.reader) {
      throw badAnswers(
        'The file has no answers in it.',
        'It needs a header, and a row of id and answer for each item.',
      );
    }
    const entries = chooseVariant(this.#variants, this.#source.only);
    const rows = count(entries.length, 'row');
    if (entries.every(({ empty }) => empty)) {
      throw badAnswers(`None of the file's ${rows} has an answer.`, 'Say where it is with --answer.');
    }
    const from = this.#from.size > 0 ? `, with answers from ${[...this.#from].join(' or ')}` : '';
    return { entries, notes: [`Read ${rows} of the ${this.reader.name}${from}.`, ...this.#about.notes] };
  }
}
