import { printable } from '../../base/text.ts';

export const escapeHtml = (text: string): string =>
  printable(text).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);

/** One line in which nothing is markup, a link or the start of a block. */
export const escapeMarkdown = (text: string): string =>
  printable(text)
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|~&#$@]|:(?=\S)|(?<=www)\./gi, '\\$&')
    .replace(/^( ?\d*)([-+=.)])/, (whole, number: string, sign: string, _at, line: string) =>
      /\d/.test(line[whole.length] ?? '') ? whole : `${number}\\${sign}`,
    );
