import { stripVTControlCharacters } from 'node:util';

/** A stretch of a file as it is after the change. */
export interface Hunk {
  /** The number of its first line. */
  start: number;
  lines: { text: string; added: boolean }[];
}

export interface ChangedFile {
  path: string;
  hunks: Hunk[];
  /** The lines that were taken out, without their indentation. */
  removed: Set<string>;
}

/** A merge's diff has a column of marks, and one more `@`, for each parent. */
const HUNK_HEADER = /^@(@+) (?:-\d+(?:,\d+)? )+\+(\d+)(?:,(\d+))? @@/;
const ESCAPES: Record<string, string> = { t: '\t', n: '\n' };

/** Git quotes an unusual name as C does, with octal escapes for its bytes. */
const unquote = (name: string): string =>
  name.replace(/(?:\\[0-7]{3})+|\\(.)/g, (bytes, char?: string) =>
    char
      ? (ESCAPES[char] ?? char)
      : Buffer.from((bytes.match(/\d+/g) ?? []).map((byte) => Number.parseInt(byte, 8))).toString(),
  );

/** A date or a revision may follow the name. */
function nameIn(header: string): string {
  const [name = ''] = header.slice('+++ '.length).split(/\t| +\d{4}-\d\d-\d\d \d\d:/);
  return name.startsWith('"') ? unquote(name.trim().slice(1, -1)) : name.trim();
}

/** The new name, less the `b/` (or `w/`, `i/`…) that git puts in front. */
function pathOf(oldHeader: string, newHeader: string): string {
  const [before, after] = [nameIn(oldHeader), nameIn(newHeader)];
  const hasPrefix = /^[bciwo2]\//.test(after) && /^(?:[aciwo1]\/|\/dev\/null)/.test(before) && before[0] !== after[0];
  return (hasPrefix ? after.slice(2) : after).replace(/^\.\//, '');
}

/**
 * The files of a unified diff, and whether it ends early. Diffs are mailed, pasted and trimmed by hand, so a hunk ends
 * at the first line that cannot belong to it, whatever its header counts.
 */
export function readDiff(text: string): { files: ChangedFile[]; cutShort: boolean } {
  const lines = text.trimEnd().split(text.includes('\n') ? /\r{0,2}\n/ : '\r');
  const lineAt = (at: number) => {
    const line = lines[at] ?? '';
    return line.includes('\x1b') ? stripVTControlCharacters(line) : line;
  };
  const files: ChangedFile[] = [];
  let hunk: Hunk | undefined;
  let [columns, promised] = [1, 0];

  for (let at = 0; at < lines.length; at++) {
    const line = lineAt(at);
    if (line.startsWith('--- ') && lineAt(at + 1).startsWith('+++ ') && HUNK_HEADER.test(lineAt(at + 2))) {
      files.push({ path: pathOf(line, lineAt(++at)), hunks: [], removed: new Set() });
      continue;
    }
    const [, parents, start, length = '1'] = HUNK_HEADER.exec(line) ?? [];
    if (parents) {
      hunk = { start: Number(start), lines: [] };
      [columns, promised] = [parents.length, Number(length)];
      files.at(-1)?.hunks.push(hunk);
    } else if (hunk && !line.startsWith('\\')) {
      const [marks, rest] = [line.slice(0, columns), line.slice(columns)];
      if (/[^-+ ]/.test(marks)) hunk = undefined;
      else if (marks.includes('-')) files.at(-1)?.removed.add(rest.trim());
      else hunk.lines.push({ text: rest, added: marks.includes('+') });
    }
  }
  // Blank lines of context at the very end went with the trimming.
  const blanks = text.slice(text.trimEnd().length).split('\n').length - 1;
  return { files, cutShort: hunk !== undefined && hunk.lines.length + Math.max(0, blanks - 1) < promised };
}
