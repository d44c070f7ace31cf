import { relative, sep } from 'node:path';
import { styleText } from 'node:util';
import type { Failure } from '../base/errors.ts';
import { printable } from '../base/text.ts';
import { align, hang, wrap } from './layout.ts';

type Style = Parameters<typeof styleText>[0];

/** Output in which users' text has been made safe. Plain strings are made safe when they are printed. */
export class Styled {
  readonly text: string;
  /** Breaks it into lines for a terminal of some width. Without this it is broken as prose. */
  readonly fit: ((width: number) => string[]) | undefined;

  constructor(text: string, fit?: (width: number) => string[]) {
    this.text = text;
    this.fit = fit;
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
    new Styled(inline(text).replace(/\S.*/s, (words) => styleText(style, words, { stream })));

export const bold = styled('bold');
export const dim = styled('dim');
export const good = styled('green');
export const bad = styled('red');
export const caution = styled('yellow');

export const line = (...parts: Text[]): Styled => new Styled(parts.map(inline).join(''));

const WIDEST_PROSE = 120;

/** Output for a pipe or a file is not broken to fit. */
const columnsOf = (stream: NodeJS.WriteStream): number => stream.columns || Number.POSITIVE_INFINITY;
const forProse = (width: number): number => (Number.isFinite(width) ? Math.min(width, WIDEST_PROSE) : width);

const laidOut = (text: string): Styled => new Styled(text, () => [text]);

/** A line whose text hangs clear of its label. A command that ends it is never broken, so that it can be copied. */
export function labelled(label: Text, ...parts: Text[]): Styled {
  const [start, text] = [inline(label), line(...parts).text];
  return new Styled(start + text, (width) => {
    const whole = hang(start, text, forProse(width));
    const [, words, command] = /^(?:(.*?:) )?(trapseal .*)$/.exec(text) ?? [];
    if (whole.length === 1 || command === undefined) return whole;
    return words ? [...hang(start, words, forProse(width)), `  ${command}`] : [start + command];
  });
}

/** Text that keeps its line breaks, set off so that it cannot pass for ours. */
export const quoted = (text: string): Styled[] =>
  printable(text)
    .trimEnd()
    .split('\n')
    .flatMap((part) => wrap(inline(part), columnsOf(process.stdout) - 4))
    .map((part) => laidOut(`  │ ${part}`.trimEnd()));

/** Aligned columns. Under a header, a column whose first row holds a number is set to the right. */
export function table(header: string[] | undefined, rows: Text[][]): Styled[] {
  const cells = { header: header?.map((cell) => dim(cell).text), rows: rows.map((row) => row.map(inline)) };
  const isRight = (column: number) => header !== undefined && typeof rows[0]?.[column] === 'number';
  return align({ ...cells, isRight }, columnsOf(process.stdout)).map(laidOut);
}

/** Labelled values. Those without a value are left out. */
export const facts = (values: Record<string, Text | false | undefined>): Styled[] =>
  table(
    undefined,
    Object.entries(values).flatMap(([label, value]) => (value || value === 0 ? [[dim(label), value]] : [])),
  );

export const next = (step: string): Lines => ['', labelled(dim('Next: '), step)];

/** Operations give whole paths. One below the working folder reads better as the user typed it. */
export function shortPath(path: string): string {
  const below = relative('.', path);
  return below.split(sep)[0] === '..' ? path : below || '.';
}

function fitted(text: Text, width: number): string[] {
  if (text instanceof Styled && text.fit) return text.fit(width);
  const [, indent = '', words = ''] = /^( *(?:- )?)(.*)$/s.exec(inline(text)) ?? [];
  return hang(indent, words, forProse(width));
}

const flatten = (lines: Lines, width: number): string[] =>
  lines.flatMap((each) => {
    if (Array.isArray(each)) return flatten(each, width);
    return each === false || each === undefined ? [] : fitted(each, width);
  });

export const printLines = (lines: Lines, stream: NodeJS.WriteStream = process.stdout): void =>
  void stream.write(`${flatten(lines, columnsOf(stream)).join('\n')}\n`);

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
    [
      labelled(label('error: ', 'red'), first),
      more.map((part) => `  ${part}`),
      hint && labelled(label('hint: ', 'dim'), hint),
    ],
    process.stderr,
  );
}
