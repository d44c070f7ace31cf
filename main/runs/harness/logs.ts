import { isRecord, type Json } from '../../base/json.ts';
import { mention, type Row } from '../../traps/import/rows/row.ts';
import { asReply, badAnswers, findIn, ID_NAMES, type Reader, valueAt } from './reader.ts';

const has = (row: Row, ...names: string[]) => names.every((name) => row.header.names.includes(name));
const valuesOf = (value: Json | undefined): Json[] => (typeof value === 'object' && value ? Object.values(value) : []);

/** Inspect stores long texts once, and points to them. */
function attached(row: Row, value: Json | undefined): Json | undefined {
  const key = typeof value === 'string' && /^attachment:\/\/(\w+)$/.exec(value)?.[1];
  return key ? valueAt(row, `attachments.${key}`) : value;
}

function completionOf(row: Row): Json | undefined {
  const content = valueAt(row, 'output.completion') || valueAt(row, 'output.choices.0.message.content');
  if (!Array.isArray(content)) return attached(row, content);
  return content
    .flatMap((part) => (isRecord(part) && part.type === 'text' ? [attached(row, part.text)] : []))
    .join('\n');
}

/** What a scorer picked out of the completion, such as the letter of a choice, or else the completion. */
function inspectAnswer(row: Row, named: string | undefined): { value: Json | undefined; from: string } {
  if (named === 'completion') return { value: completionOf(row), from: 'the completion' };
  if (named) return { value: attached(row, findIn(row, [''], [`scores.${named}.answer`, named])), from: `"${named}"` };
  const scores = row.get('scores');
  const picked = Object.entries(isRecord(scores) ? scores : {}).flatMap(([name, score]) =>
    isRecord(score) && score.answer ? [{ name: mention(name), value: attached(row, score.answer) }] : [],
  );
  const [first] = picked;
  if (!first) return inspectAnswer(row, 'completion');
  if (picked.every(({ value }) => value === first.value))
    return { value: first.value, from: `the scorer ${first.name}` };
  throw badAnswers(
    `The scorers ${picked.map(({ name }) => name).join(' and ')} picked different answers from one completion.`,
    'Choose with --answer SCORER, or take the whole of it with --answer completion.',
  );
}

const inspect: Reader = {
  name: 'Inspect AI log',
  fits: (row) => has(row, 'id', 'epoch', 'messages', 'output'),
  read(row, { id = 'id', answer }, form) {
    const { value, from } = inspectAnswer(row, answer);
    return {
      id: findIn(row, ['', 'metadata.'], [id]),
      reply: asReply(value, form),
      failed: row.get('error') !== undefined,
      repeat: String(row.get('epoch')),
      from,
    };
  },
  idHint: () => "Name a key of the samples' metadata with --id.",
};

/** promptfoo fills `error` for a wrong answer too. Only this reason means that there was none. */
const PROMPTFOO_ERROR = 2;

const promptfoo: Reader = {
  name: 'promptfoo log',
  fits: (row) => has(row, 'promptIdx', 'provider'),
  countsRepeats: true,
  read(row, { id, answer = 'response.output' }, form) {
    const places = ['vars.', 'testCase.vars.', 'metadata.', 'testCase.metadata.'];
    const provider = valueAt(row, 'provider.label') || valueAt(row, 'provider.id');
    return {
      id: id ? findIn(row, [...places, ''], [id]) : findIn(row, places, ID_NAMES),
      reply: asReply(findIn(row, ['response.output.', ''], [answer]), form),
      failed: row.get('failureReason') === PROMPTFOO_ERROR,
      variant: `${provider}#${Number(row.get('promptIdx')) + 1}`,
      from: `"${answer}"`,
    };
  },
  idHint: () => 'Give each test its id in vars or metadata, and name it with --id unless it is id or item_id.',
};

/** For multiple choice, lm-eval logs how likely each choice is as a continuation. */
function likeliestChoice(row: Row, responses: Json[], asIndex: boolean): Json | undefined {
  const likelihoods = responses.map((each) => Number(String(valuesOf(each)[0]).replace('inf', 'Infinity')));
  const best = likelihoods.indexOf(likelihoods.reduce((a, b) => Math.max(a, b)));
  if (best === -1 || asIndex) return best === -1 ? undefined : best;
  const choices = valuesOf(row.get('arguments')).map((request) => valuesOf(request)[1]);
  if (choices.length === responses.length && new Set(choices).size > 1) return choices[best];
  throw badAnswers(
    "The log's choices cannot be told apart by their text.",
    'If the targets are positions, counted from 0, pass --answer index.',
  );
}

/** What an lm-eval filter gives when it finds no answer in a reply. */
const NOT_FOUND = '[invalid]';

const lmEval: Reader = {
  name: 'lm-eval log',
  fits: (row) => has(row, 'doc_id', 'filtered_resps'),
  read(row, { id, answer }, form) {
    const responses = valuesOf(row.get('filtered_resps'));
    const isChoice = responses.length > 1 && Array.isArray(responses[0]) && (!answer || answer === 'index');
    const path = answer ?? 'filtered_resps.0';
    const found = isChoice ? likeliestChoice(row, responses, answer === 'index') : valueAt(row, path);
    const value = Array.isArray(found) && found.length === 1 ? found[0] : found;
    return {
      id: id ? findIn(row, ['doc.', ''], [id]) : findIn(row, ['doc.'], ID_NAMES),
      reply: value === NOT_FOUND ? '{"answer":null}' : asReply(value, form),
      variant: row.get('filter')?.toString(),
      from: isChoice ? 'the likeliest choice' : `"${path}"`,
    };
  },
  idHint: () =>
    "Name a key of its doc with --id. doc_id is only a position: pass --id doc_id if the items' own ids are those.",
};

export const LOG_READERS = [inspect, promptfoo, lmEval];
