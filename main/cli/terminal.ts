import { stripVTControlCharacters, styleText } from 'node:util';
import type { Failure } from '../base/errors.ts';
import { printable } from '../base/text.ts';

type Style = Parameters<typeof styleText>[0];

/** Output in which users' text has been made safe. Plain strings are made safe when they are printed. */
export class Styled {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type Text = string | number | Styled;
/** Lines to print. Falsy ones are left out, and '' is a blank line. */
export type Lines = (Text | false | undefined | Lines)[];

const render = (text: Text): string => {
  if (text instanceof Styled) return text.text;
  return typeof text === 'number' ? text.toLocaleString('en') : printable(text);
};

/** Within a line, a user's line break could forge another line. */
const inline = (text: Text): string => render(text).replace(/[\n\t]/g, ' ');

const styled =
  (style: Style, stream: NodeJS.WriteStream = process.stdout) =>
  (text: Text) =>
    new Styled(styleText(style, inline(text), { stream }));

export const bold = styled('bold');
export const dim = styled('dim');
export const good = styled('green');
export const bad = styled('red');
export const caution = styled('yellow');

export const line = (...parts: Text[]): Styled => new Styled(parts.map(inline).join(''));

/** Output for a pipe or a file is not broken to fit. */
const columns = () => process.stdout.columns || Number.POSITIVE_INFINITY;

/** Text that keeps its line breaks, set off so that it cannot pass for ours. */
export const quoted = (text: string): Styled[] =>
  printable(text)
    .trimEnd()
    .split('\n')
    .flatMap((part) => (part.length + 4 > columns() ? wrapped(part, 0, columns() - 4) : part))
    .map((part) => new Styled(`  │ ${part}`));

const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu;

function widthOf(text: string): number {
  const plain = stripVTControlCharacters(text);
  return /^[ -~]*$/.test(plain) ? plain.length : [...plain.replace(/\p{M}/gu, '').replace(WIDE, '..')].length;
}

const NARROWEST_COLUMN = 20;

/** A last cell that is too long for the terminal goes on in its own column or, where that is narrow, below the row. */
function withHangingEnd(start: string, last: string): Styled[] {
  const indent = widthOf(start);
  if (last === '' || indent + widthOf(last) <= columns()) return [new Styled((start + last).trimEnd())];
  const below = columns() - indent < NARROWEST_COLUMN;
  const [first = '', ...more] = wrapped(last, below ? 4 : indent, columns());
  return (below ? [start.trimEnd(), first, ...more] : [start + first.trimStart(), ...more]).map(
    (each) => new Styled(each),
  );
}

/** Aligned columns. A column whose first row holds a number is set to the right. */
export function table(header: string[] | undefined, rows: Text[][]): Styled[] {
  const cells = (header ? [header.map(dim), ...rows] : rows).map((row) => row.map(inline));
  const widths: number[] = [];
  for (const row of cells)
    for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, widthOf(cell));
  return cells.flatMap((row) => {
    const padded = row.map((cell, at) => {
      const gap = ' '.repeat((widths[at] ?? 0) - widthOf(cell));
      return header && typeof rows[0]?.[at] === 'number' ? gap + cell : cell + gap;
    });
    const last = padded.pop()?.trimEnd() ?? '';
    return withHangingEnd(`  ${padded.map((cell) => `${cell}  `).join('')}`, last);
  });
}

/** Labelled values. Those without a value are left out. */
export const facts = (values: Record<string, Text | false | undefined>): Styled[] =>
  table(
    undefined,
    Object.entries(values).flatMap(([label, value]) => (value || value === 0 ? [[dim(label), value]] : [])),
  );

export const next = (step: string): Lines => ['', line(dim('Next: '), step)];

const flatten = (lines: Lines): string[] =>
  lines.flatMap((each) => {
    if (Array.isArray(each)) return flatten(each);
    return each === false || each === undefined ? [] : [inline(each)];
  });

export const printLines = (lines: Lines, stream: NodeJS.WriteStream = process.stdout): void =>
  void stream.write(`${flatten(lines).join('\n')}\n`);

/** JSON leaves some characters that terminals obey as they are, so those are escaped too. */
export function safeJson(value: unknown): string {
  const escaped = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value).replace(/[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g, escaped)}\n`;
}

export const printJson = (value: unknown): void => void process.stdout.write(safeJson(value));

export function printFailure({ message, hint }: Failure): void {
  const [first = '', ...more] = message.split('\n');
  const label = (text: string, style: Style) => styled(style, process.stderr)(text);
  printLines(
    [line(label('error: ', 'red'), first), more.map((part) => `  ${part}`), hint && line(label('hint: ', 'dim'), hint)],
    process.stderr,
  );
}

/** Breaks a paragraph into lines that fit the terminal. Colours take no room. */
export function wrapped(text: string, indent = 0, width = Math.min(process.stdout.columns || 100, 120)): string[] {
  const lines: string[] = [];
  for (const word of text.match(/\S+/g) ?? []) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && indent + widthOf(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.map((each) => ' '.repeat(indent) + each);
}
