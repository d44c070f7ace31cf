import type { ChangedFile, Hunk } from './hunks.ts';

export interface AddedComment {
  file: string;
  /** Where the comment begins, in the file as it is after the change. */
  line: number;
  comment: string;
  /** The code that it speaks of. */
  code: string;
  /** It documents an interface, where "must" and "never" only state the contract. */
  isDoc: boolean;
}

/** Rows of a hunk, both ends included. */
interface Span {
  first: number;
  last: number;
  column: number;
  text: string;
  followsCode: boolean;
  /** It ends in a mark such as `-->`. */
  isClosed: boolean;
}

const CODE_LINES = 8;
/** Longer lines are minified or generated. */
const LONGEST_LINE = 2000;
const LONGEST_COMMENT = 4000;

const OPENER = /^(?:\/\*+!?|\/\/+!?|<!--|<#|#=|#+'?|--\[\[|--+|\{-|\(\*+|;+|%+|!+|r?"""|r?'''|'|=begin|\*+(?!\/))/;
const CLOSER = /(?:\*\/|-->|#>|=#|\]\]|-\}|\*\)|"""|'''|^=end)$/;
const DOC = /^(?:\/\*\*|\/\/[/!]|r?"""|r?'''|#'|\s*\*)/;

const wording = (text: string): string =>
  text
    .split('\n')
    .map((row) => row.trim().replace(OPENER, '').replace(CLOSER, ''))
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, LONGEST_COMMENT);

/** A comment goes on in the next row, if that holds only a comment and, after code, starts in the same column. */
const continues = (above: Span, below: Span): boolean =>
  below.first === above.last + 1 &&
  !below.followsCode &&
  (above.followsCode ? below.column === above.column : !above.isClosed);

/** The comments among some rows, and the rows without them. */
function separate(rows: string[], tokens: RegExp): { spans: Span[]; code: string[] } {
  const source = rows.join('\n');
  const spans: Span[] = [];
  let [code, copied, row, rowStart] = ['', 0, 0, 0];
  for (const { groups, index } of source.matchAll(tokens)) {
    const text = groups?.comment?.trimEnd();
    if (!text) continue;
    while (rowStart + (rows[row]?.length ?? 0) < index) rowStart += (rows[row++]?.length ?? 0) + 1;
    const breaks = text.replace(/[^\n]+/g, '');
    // A brace alone is how JSX wraps a comment.
    const followsCode = /[^\s{]/.test(source.slice(rowStart, index));
    const isClosed = CLOSER.test(text);
    const span = { first: row, last: row + breaks.length, column: index - rowStart, text, followsCode, isClosed };
    const above = spans.at(-1);
    if (above && continues(above, span))
      Object.assign(above, { last: span.last, isClosed, text: `${above.text}\n${text}` });
    else spans.push(span);
    code += source.slice(copied, index) + breaks;
    copied = index + text.length;
  }
  return { spans, code: (code + source.slice(copied)).split('\n') };
}

function dedent(rows: string[]): string {
  const indent = Math.min(...rows.map((row) => row.search(/\S/)));
  return rows.map((row) => row.slice(indent).trimEnd()).join('\n');
}

const isCode = (row: string) => /[^\s{}()[\];,]/.test(row);

/** The comment's own line; or else the lines below it, up to a gap or another comment; or else the line above. */
function codeAt({ first, last, followsCode }: Span, code: string[]): string {
  if (followsCode) return code[first]?.trim() ?? '';
  const near = code.slice(last, last + 2 * CODE_LINES);
  const start = near.findIndex((row, at) => (at === 0 ? isCode(row) : row.trim()));
  const below = start === -1 ? [] : near.slice(start, start + CODE_LINES);
  const margin = below[0]?.search(/\S/) ?? 0;
  const end = below.findIndex((row) => row.search(/\S/) < margin);
  const rows = end === -1 ? below : below.slice(0, end);
  if (isCode(rows[0] ?? '')) return dedent(rows);
  return (
    code
      .slice(Math.max(0, first - CODE_LINES), first)
      .findLast(isCode)
      ?.trim() ?? ''
  );
}

function commentsIn({ path, removed }: ChangedFile, { start, lines }: Hunk, tokens: RegExp): AddedComment[] {
  const rows = lines.map(({ text }) => (text.length > LONGEST_LINE ? '' : text));
  const { spans, code } = separate(rows, tokens);
  // A comment that was only moved or indented is not new.
  const isNew = ({ first, last }: Span) =>
    lines.slice(first, last + 1).some(({ text, added }) => added && !removed.has(text.trim()));
  return spans.filter(isNew).map((span) => ({
    file: path,
    line: start + span.first,
    comment: wording(span.text),
    code: codeAt(span, code),
    isDoc: DOC.test(span.text),
  }));
}

export const addedComments = (file: ChangedFile, tokens: RegExp): AddedComment[] =>
  file.hunks
    .flatMap((hunk) => commentsIn(file, hunk, tokens))
    .filter(({ comment, line }) => /\p{L}/u.test(comment) && !(line === 1 && comment.startsWith('!/')));
