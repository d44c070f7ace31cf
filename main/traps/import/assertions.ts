import { RE2JS } from 're2js';
import { isRecord, type Json } from '../../base/json.ts';
import type { Target } from '../item.ts';
import { badLine, looseName, type Row } from './rows/row.ts';

const matchesCase = (pattern: string): Target => ({ matches: `(?-i)${pattern}` });
const withCase = (text: string): Target =>
  text.toLowerCase() === text.toUpperCase() ? { contains: text } : matchesCase(RE2JS.quote(text));
const anyCase = (text: string): Target => ({ contains: text });

/** promptfoo's text assertions. Its plain ones heed case, so they do not become the targets of the same name. */
const SINGLE = new Map<string, (text: string) => Target>([
  ['equals', (text) => ({ exactly: text })],
  ['contains', withCase],
  ['icontains', anyCase],
  ['starts-with', (text) => matchesCase(`^${RE2JS.quote(text)}`)],
  ['regex', matchesCase],
]);
const LISTED = new Map<string, (texts: string[]) => Target>([
  ['contains-any', (texts) => texts.map(withCase)],
  ['contains-all', (texts) => ({ all: texts.map(withCase) })],
  ['icontains-any', (texts) => texts.map(anyCase)],
  ['icontains-all', (texts) => ({ all: texts.map(anyCase) })],
]);

/** Its other kinds, which run code, call a model or judge something else than the text. */
const OTHER_KINDS = `fn eval javascript python ruby file package webhook grade llm-rubric search-rubric g-eval pi
  (is|contains)-(json|xml|sql|html) is-refusal is-valid-[a-z-]+ similar(:[a-z]+)? levenshtein rouge-[nls] bleu gleu meteor
  perplexity(-score)? cost latency factuality model-graded-[a-z]+ answer-relevance conversation-relevance
  context-(faithfulness|recall|relevance) classifier moderation guardrails select-best max-score human assert-set
  finish-reason word-count tool-call-f1 skill-used trace-[a-z-]+ trajectory promptfoo`.split(/\s+/);
const KINDS = [...LISTED.keys(), ...SINGLE.keys(), ...OTHER_KINDS].join('|');
const WRITTEN = new RegExp(`^(?<type>(not-)?(${KINDS}))(\\([\\d.]+\\))?(:(?<value>.*))?$`, 's');

const cannotHonour = (line: number, what: string) =>
  badLine(
    line,
    `has ${what}, which Trapseal cannot honour`,
    'It runs no code and asks no model. Use equals, contains, icontains, their -any and -all forms, starts-with or regex.',
  );

function toTarget(line: number, type: string, value: Json | undefined): Target {
  const kind = type.replace(/^not-/, '');
  const [single, listed] = [SINGLE.get(kind), LISTED.get(kind)];
  if (!single && !listed)
    throw cannotHonour(line, `an assertion of ${WRITTEN.test(type) ? `the kind "${type}"` : 'an unknown kind'}`);
  const values = listed && typeof value === 'string' ? value.split(',').map((part) => part.trim()) : value;
  const texts = (listed && Array.isArray(values) ? values : [values]).map((each) => {
    if (each === undefined || each === '' || typeof each === 'object') {
      throw cannotHonour(line, `an assertion of the kind "${type}" whose value is not text`);
    }
    if (/^(file:\/\/|package:)|\{[{%]/.test(String(each))) {
      throw cannotHonour(line, `an assertion of the kind "${type}" whose value is a file or a template`);
    }
    return String(each);
  });
  const target = listed?.(texts) ?? (single?.(texts[0] ?? '') as Target);
  return kind === type ? target : { not: target };
}

function fromText(line: number, text: string): Target {
  const { type, value } = WRITTEN.exec(text)?.groups ?? {};
  if (type) return toTarget(line, type, value?.trim());
  // More likely a kind that is new, or mistyped, than an answer.
  if (/^[a-z]+(-[a-z]+)+:/.test(text)) throw cannotHonour(line, 'an assertion of an unknown kind');
  return toTarget(line, 'equals', text);
}

function fromValue(line: number, assertion: Json): Target[] {
  if (!isRecord(assertion)) return String(assertion).trim() ? [fromText(line, String(assertion).trim())] : [];
  const extra = ['transform', 'contextTransform', '$ref'].find((key) => key in assertion);
  if (extra) throw cannotHonour(line, `an assertion with "${extra}"`);
  // promptfoo passes an assertion of no weight, whatever the answer.
  return assertion.weight === 0 ? [] : [toTarget(line, String(assertion.type), assertion.value)];
}

const CHANGES_THE_TEST = /^(__)?(threshold|prefix|suffix|config:.*|options|assertscoringfunction)$/;

/** The target that a promptfoo test's assertions amount to: all of them must hold. */
export function assertionTarget(row: Row, columns: string[], unused: string[], variables?: Json): Target | undefined {
  const setting = unused.map(looseName).find((name) => CHANGES_THE_TEST.test(name) && row.get(name) !== undefined);
  if (setting) throw cannotHonour(row.line, `the setting "${setting.split(':')[0]}"`);
  for (const value of isRecord(variables) ? Object.values(variables) : [variables]) {
    if (typeof value === 'string' && value.startsWith('file://'))
      throw cannotHonour(row.line, 'a variable that names a file');
  }
  const targets = columns.flatMap((name) => row.get(name) ?? []).flatMap((each) => fromValue(row.line, each));
  return targets.length > 1 ? { all: targets } : targets[0];
}
