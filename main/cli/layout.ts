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
  if (widthOf(text) <= width) return [text];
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

/** Narrows the widest columns first. Where even narrow ones would not fit, breaking cells gains nothing. */
function fitted(widths: number[], room: number): number[] {
  if (widths.reduce((sum, width) => sum + width, 0) <= room) return widths;
  for (let most = room; most >= NARROWEST_COLUMN; most--) {
    const narrowed = widths.map((width) => Math.min(width, most));
    if (narrowed.reduce((sum, width) => sum + width, 0) <= room) return narrowed;
  }
  return widths;
}

/** Indented columns. A cell that is too long goes on below, in its own column. */
export function align(rows: string[][], isRight: (column: number) => boolean, width: number): string[] {
  const natural: number[] = [];
  for (const row of rows)
    for (const [at, cell] of row.entries()) natural[at] = Math.max(natural[at] ?? 0, widthOf(cell));
  const widths = fitted(natural, width - GAP.length * natural.length);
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
