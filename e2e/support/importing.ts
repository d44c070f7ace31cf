import { unwatched } from '../../main/base/work.ts';
import { importItems } from '../../main/operations/import.ts';
import { Draft } from '../../main/traps/draft.ts';
import { readRows } from '../../main/traps/import/rows/index.ts';
import { fileOf } from './ceremony.ts';
import { zipOf } from './zip.ts';

let drafts = 0;

/** Imports a file into a new draft, or into `set`, and gives what the draft then holds. */
export async function importedFile(sealer, file, { set = `imported-${++drafts}`, ...options } = {}) {
  const done = await sealer.call(importItems, { file, set, ...options });
  const draft = Draft.named(sealer.vault, set);
  return { done, set, draft, items: [...draft.items()].map(([, item]) => item), settings: draft.record.settings };
}

/** The rows of a file with this content, as objects. */
export async function rowsIn(content, name, options = {}) {
  const batches = await Array.fromAsync(
    readRows(fileOf(content, name), { expected: ['input', 'target'], ...options }, unwatched),
  );
  return batches
    .flat()
    .map(({ header, values }) => Object.fromEntries(header.names.map((name, at) => [name, values[at]])));
}

const escaped = (text) =>
  text
    .replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_')
    .replace(/[^\t\n -\u{10ffff}]/gu, (char) => `_x${char.charCodeAt(0).toString(16).padStart(4, '0')}_`)
    .replace(/[&<>"\u{10000}-\u{10ffff}]/gu, (char) => `&#${char.codePointAt(0)};`);

/** A workbook. A cell is a shared text, `null`, or `[attributes, inner XML]`. Style n has the nth of `formats`. */
export function workbook(sheets, { formats = [], properties = '', parts = {} } = {}) {
  const texts = [];
  const cell = (value, address) => {
    if (value === null) return '';
    const [attributes, inner] = Array.isArray(value) ? value : ['t="s"', `<v>${texts.push(value) - 1}</v>`];
    return `<c r="${address}" ${attributes}>${inner}</c>`;
  };
  const row = (cells, at) =>
    `<row r="${at + 1}">${cells.map((value, column) => cell(value, String.fromCharCode(65 + column) + (at + 1))).join('')}</row>`;
  const link = (id, type, target) => `<Relationship Id="${id}" Type="relationships/${type}" Target="${target}"/>`;
  const each = (list, write) => list.map(write).join('');
  const files = {
    '_rels/.rels': `<Relationships>${link('w', 'officeDocument', 'xl/workbook.xml')}</Relationships>`,
    'xl/workbook.xml': `<workbook><workbookPr ${properties}/><sheets>${each(sheets, ({ name = 'Sheet', state = 'visible' }, at) => `<sheet name="${name}" state="${state}" r:id="s${at}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each(sheets, (_, at) => link(`s${at}`, 'worksheet', `/xl/${at}.xml`))}${link('t', 'sharedStrings', 'texts.xml')}${link('y', 'styles', 'styles.xml')}</Relationships>`,
    'xl/styles.xml': `<styleSheet><numFmts>${each(formats, (code, at) => `<numFmt numFmtId="${200 + at}" formatCode="${code}"/>`)}</numFmts><cellXfs><xf numFmtId="0"/>${each(formats, (code, at) => `<xf numFmtId="${typeof code === 'number' ? code : 200 + at}"/>`)}</cellXfs></styleSheet>`,
  };
  for (const [at, { rows, merges = [] }] of sheets.entries()) {
    files[`xl/${at}.xml`] =
      `<worksheet><sheetData>${each(rows, row)}</sheetData>${each(merges, (range) => `<mergeCell ref="${range}"/>`)}</worksheet>`;
  }
  files['xl/texts.xml'] = `<sst>${each(texts, (text) => `<si><t>${escaped(text)}</t></si>`)}</sst>`;
  return zipOf(Object.entries({ ...files, ...parts }), 'deflate');
}
