// Fits text, which may hold colour codes and wide characters, into a number of terminal columns.
import widthOf from 'fast-string-width';

const ESC = '\x1b';
const COLOUR = new RegExp(`${ESC}\\[\\d+m`, 'g');
const CHARACTER = new RegExp(`${COLOUR.source}|\\P{M}\\p{M}*(?:\\u200d\\P{M}\\p{M}*)*|\\p{M}+`, 'gu');
const ENDS_COLOUR = /\[(22|39)m/;
const NARROWEST_COLUMN = 12;
const GAP = '  ';

/** A hash, a path or an address is left whole for copying, and the terminal folds it. */
const isForCopying = (word: string): boolean => /^[!-~]+$/.test(word.replace(COLOUR, ''));

/** Ends a colour with its line and takes it up on the next, so that it stays out of other columns. */
function withColourKept(lines: string[]): string[] {
  let open = '';
  return lines.map((line) => {
    const whole = open + line;
    const last = whole.match(COLOUR)?.at(-1) ?? '';
    open = ENDS_COLOUR.test(last) ? '' : last;
    return open ? `${whole}${ESC}[0m` : whole;
  });
}

export function wrap(text: string, width: number, keepWhole = isForCopying): string[] {
  if (!Number.isFinite(width) || widthOf(text) <= width) return [text];
  const lines = [''];
  let used = 0;
  for (const [, space = '', word = ''] of text.matchAll(/( *)([^ ]+)/g)) {
    const pieces = widthOf(word) <= width || keepWhole(word) ? [word] : (word.match(CHARACTER) ?? []);
    for (const [at, piece] of pieces.entries()) {
      const joined = at === 0 ? space + piece : piece;
      const fits = used === 0 || used + widthOf(joined) <= width;
      if (fits) lines[lines.length - 1] += joined;
      else lines.push(piece);
      used = fits ? used + widthOf(joined) : widthOf(piece);
    }
  }
  return withColourKept(lines);
}

/** The lines that follow a label stand clear of it. */
export function hang(label: string, text: string, width: number): string[] {
  const indent = widthOf(label);
  return wrap(text, Math.max(width - indent, NARROWEST_COLUMN)).map(
    (line, at) => (at === 0 ? label : ' '.repeat(indent)) + line,
  );
}

const sum = (widths: number[]): number => widths.reduce((total, width) => total + width, 0);

/** Narrows the widest columns first. Where even narrow ones would not fit, breaking cells gains nothing. */
function narrowed(widths: number[], room: number): number[] | undefined {
  for (let most = room; most >= NARROWEST_COLUMN; most--) {
    const capped = widths.map((width) => Math.min(width, most));
    if (sum(capped) <= room) return capped;
  }
  return undefined;
}

function widestOf(rows: string[][]): number[] {
  const widths: number[] = [];
  for (const row of rows) for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, widthOf(cell));
  return widths;
}

export interface Columns {
  header?: string[];
  rows: string[][];
  isRight?: (column: number) => boolean;
}

/** Indented columns. A cell that is too long goes on below in its own column, and a heading gives way before others do. */
export function align({ header, rows: body, isRight = () => false }: Columns, width: number): string[] {
  const rows = header ? [header, ...body] : body;
  const natural = widestOf(rows);
  const room = width - GAP.length * natural.length;
  const longestWords = (header ?? []).map((cell) =>
    cell.split(' ').reduce((a, b) => (widthOf(b) > widthOf(a) ? b : a)),
  );
  const widths = sum(natural) <= room ? natural : (narrowed(widestOf([longestWords, ...body]), room) ?? natural);
  return rows.flatMap((row) => {
    const cells = row.map((cell, at) => wrap(cell, widths[at] ?? 0, at === row.length - 1 ? undefined : () => false));
    return Array.from({ length: Math.max(...cells.map(({ length }) => length)) }, (_, line) => {
      const padded = cells.map((lines, at) => {
        const cell = lines[line] ?? '';
        const padding = ' '.repeat(Math.max(0, (widths[at] ?? 0) - widthOf(cell)));
        return GAP + (isRight(at) ? padding + cell : cell + padding);
      });
      return padded.join('').trimEnd();
    });
  });
}
