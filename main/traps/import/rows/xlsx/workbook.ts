import { posix } from 'node:path';
import { TrapsealError } from '../../../../base/errors.ts';
import { LIMITS, tooLarge } from '../../../../base/limits.ts';
import { breathe, type Work } from '../../../../base/work.ts';
import type { Archive, XmlVisitor } from './archive.ts';
import { type NumberText, numberText } from './number-text.ts';

const MOST_TEXTS = 4_000_000;

export interface Sheet {
  name: string;
  part: string;
  hidden: boolean;
}

/** What a sheet's cells refer to. */
export interface Workbook {
  archive: Archive;
  sheets: Sheet[];
  texts: string[];
  /** By a cell's style. */
  numbers: NumberText[];
}

/** Excel writes a control character as `_x000D_`. */
const unescapeText = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

/** Gathers the runs of a formatted text, without the readings that Japanese text carries. */
export class RichText {
  #text = '';
  #inRun = false;
  #inReading = false;

  mark(tag: string, isOpen: boolean): void {
    if (tag === 't' || tag === 'v') this.#inRun = isOpen;
    else if (tag === 'rPh') this.#inReading = isOpen;
  }

  add(text: string): void {
    if (this.#inRun && !this.#inReading) this.#text += text;
    if (this.#text.length > LIMITS.itemBytes) throw tooLarge('A cell', LIMITS.itemBytes, 'bytes');
  }

  take(): string {
    const text = unescapeText(this.#text);
    this.#text = '';
    return text;
  }
}

type Read = (part: string | undefined, visitor: XmlVisitor, limit?: number) => Promise<void>;

async function linksOf(read: Read, part: string) {
  const links: { id?: string; type: string; part: string }[] = [];
  const folder = posix.dirname(part);
  await read(posix.join(folder, '_rels', `${posix.basename(part)}.rels`), {
    open(tag, attribute) {
      if (tag !== 'Relationship') return;
      const target = posix.resolve('/', folder, attribute('Target') ?? '').slice(1);
      links.push({ id: attribute('Id'), type: posix.basename(attribute('Type') ?? ''), part: target });
    },
  });
  return links;
}

async function readTexts(read: Read, part: string | undefined): Promise<string[]> {
  const texts: string[] = [];
  const rich = new RichText();
  const close = (tag: string) => {
    rich.mark(tag, false);
    if (tag === 'si' && texts.push(rich.take()) > MOST_TEXTS) throw tooLarge('The workbook', MOST_TEXTS, 'texts');
  };
  await read(
    part,
    { open: (tag) => rich.mark(tag, true), close, text: (text) => rich.add(text) },
    LIMITS.workbookBytes,
  );
  return texts;
}

async function readNumbers(read: Read, part: string | undefined, from1904: boolean): Promise<NumberText[]> {
  const codes = new Map<number, string | undefined>();
  const numbers: NumberText[] = [];
  let list = '';
  await read(part, {
    open(tag, attribute) {
      if (tag === 'numFmts' || tag.endsWith('Xfs') || tag === 'dxfs') list = tag;
      const id = Number(attribute('numFmtId') ?? 0);
      if (tag === 'numFmt' && list === 'numFmts') codes.set(id, attribute('formatCode'));
      if (tag === 'xf' && list === 'cellXfs') numbers.push(numberText(id, codes.get(id), from1904));
    },
  });
  return numbers;
}

export async function readWorkbook(archive: Archive, work: Work): Promise<Workbook> {
  const read: Read = async (part, visitor, limit = LIMITS.itemBytes) => {
    const total = archive.sizeOf(part ?? '');
    if (part === undefined || total === undefined) return;
    for await (const done of archive.walk(part, limit, visitor))
      await breathe(work, { step: 'Unpacking', done, total });
  };
  const main = (await linksOf(read, '')).find(({ type }) => type === 'officeDocument')?.part ?? 'xl/workbook.xml';
  const links = await linksOf(read, main);
  const partOf = (wanted: string) => links.find(({ type }) => type === wanted)?.part;
  const sheetParts = new Map(links.filter(({ type }) => type === 'worksheet').map(({ id, part }) => [id, part]));

  const sheets: Sheet[] = [];
  let from1904 = false;
  await read(main.endsWith('.xml') ? main : undefined, {
    open(tag, attribute) {
      if (tag === 'workbookPr') from1904 ||= ['1', 'true'].includes(attribute('date1904') ?? '');
      const part = tag === 'sheet' && sheetParts.get(attribute('id'));
      if (part) sheets.push({ name: attribute('name') ?? '', part, hidden: /hidden/i.test(attribute('state') ?? '') });
    },
  });
  if (sheets.length === 0) {
    throw new TrapsealError(
      'bad-input',
      'The file is a zip archive, but not an .xlsx workbook.',
      'Unpack it or, if it is another kind of spreadsheet, save it as .xlsx or CSV.',
    );
  }
  const numbers = await readNumbers(read, partOf('styles'), from1904);
  return { archive, sheets, numbers, texts: await readTexts(read, partOf('sharedStrings')) };
}
