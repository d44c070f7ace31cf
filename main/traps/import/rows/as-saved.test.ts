import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { failureOf, jsonLines } from '../../../../e2e/support/ceremony.ts';
import { rowsIn, workbook } from '../../../../e2e/support/importing.ts';

const ROWS = [
  { input: 'Café, "au lait"', target: '007' },
  { input: 'two\nlines', target: 'no' },
];
const table = (separator = ',') =>
  `input${separator}target\n"Café, ""au lait"""${separator}007\n"two\nlines"${separator}no\n`;
const CELLS = [['input', 'target'], ...ROWS.map(Object.values)];

test.each([
  ['semicolons', 'a.csv', table(';')],
  ['tabs', 'a.txt', table('\t')],
  ['a space after each comma', 'a.csv', table(', ')],
  ['a byte-order mark', 'a.csv', `\ufeff${table()}`],
  ['UTF-16', 'a.txt', Buffer.from(`\ufeff${table('\t')}`, 'utf16le')],
  ['Windows line ends', 'a.csv', table().replaceAll('\n', '\r\n')],
  ['empty rows', 'a.csv', `\n,\n${table().replace('007\n', '007\n,\n\n')},\n`],
  ['a title above the header', 'a.csv', `Traps, second round\n\n${table(';')}`],
  ["Excel's separator line", 'a.csv', `sep=;\n${table(';')}`],
  ['the header again', 'a.csv', table().replace('007\n', '007\ninput,target\n')],
  ['JSON lines named .json', 'a.json', jsonLines(ROWS)],
  ['JSON lines with old line ends', 'a.jsonl', jsonLines(ROWS).replaceAll('\n', '\r')],
  ['JSON under a key', 'a.json', JSON.stringify({ version: [1], data: ROWS }, null, 2)],
  ['YAML documents', 'a.yml', ROWS.map((row) => `---\n${JSON.stringify(row)}\n`).join('')],
  ['a workbook by another name', 'a.csv', workbook([{ rows: [['Traps'], [], ...CELLS] }])],
])('a file with %s gives the same rows', async (_, name, content) => {
  expect(await rowsIn(content, name)).toEqual(ROWS);
});

test('Windows-1252 cannot be told from other code pages, so it has to be named', async () => {
  const bytes = Buffer.from('input;target\n\x93Caf\xe9\x94 \x80;1\n', 'latin1');
  expect((await failureOf(rowsIn(bytes, 'a.csv'))).hint).toContain('--encoding windows-1252');
  expect(await rowsIn(bytes, 'a.csv', { encoding: 'windows-1252' })).toEqual([{ input: '“Café” €', target: '1' }]);
});

test.each([
  ['a.csv', Buffer.from(table(), 'utf16le'), /another encoding/],
  ['a.csv', '', /empty/],
  ['a.csv.gz', gzipSync(table()), /compressed/],
  ['a.xls', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /old \.xls/],
  ['a.json', '```json\n[]\n```', /Markdown/],
  ['a.json', '[\n{"input": "a"},\n{"input": "b",}\n]', /Line 3 .* no comma before/],
  ['a.json', '[\n{"input": "a"},\n{"inp', /Line 3 .*cut short/],
  ['a.yaml', '- input: a\n\ttarget: b\n', /Line 2 .*not tabs/],
  ['a.yaml', '- input: a\n  input: b\n', /Line 2 repeats a key/],
])('%s is refused with its cause (%#)', async (name, content, cause) => {
  const { message, hint } = await failureOf(rowsIn(content, name));
  expect(`${message} ${hint}`).toMatch(cause);
});

describe('a workbook', () => {
  const number = (value, style = 0) => [`s="${style}"`, `<v>${value}</v>`];
  const read = (sheets, options, reading) => rowsIn(workbook(sheets, options), 'a.xlsx', reading);
  const targetIn = async (cell, options) => (await read([{ rows: [CELLS[0], ['q', cell]] }], options))[0].target;

  test.each([
    ['007', 7, '000'],
    ['1.10', 1.1, '0.00'],
    ['2.567', 2.567, '0.0'],
    ['1234.5', 1234.5, '#,##0.00'],
    ['0.3', 0.1 + 0.2, 'General'],
    ['7%', 0.07, 9],
    ['2024-02-01', 45_323, 14],
    ['2024-02-01', 45_323, 'd. mmmm yyyy'],
    ['2024-02-01 12:00', 45_323.5, 14],
    ['09:30', 9.5 / 24, 20],
  ])('gives %s for %d in the format %s', async (text, value, format) => {
    expect(await targetIn(number(value, 1), { formats: [format] })).toBe(text);
  });

  test('may count its days from 1904', async () => {
    expect(await targetIn(number(43_861, 1), { formats: [14], properties: 'date1904="1"' })).toBe('2024-02-01');
  });

  test("gives truth values, formulas' results and formatted text", async () => {
    expect(await targetIn(['t="b"', '<v>1</v>'])).toBe('true');
    expect(await targetIn(['t="str"', '<f>A1</f><v>so</v>'])).toBe('so');
    const runs = '<is><r><t>one </t></r><r><t>two</t></r><rPh><t>reading</t></rPh></is>';
    expect(await targetIn(['t="inlineStr"', runs])).toBe('one two');
  });

  test('never reads an error, or a formula that was not worked out, as empty', async () => {
    await expect(targetIn(['t="e"', '<v>#N/A</v>'])).rejects.toThrow("Line 2 has a formula's error in cell B2");
    await expect(targetIn(['', '<f>1+1</f>'])).rejects.toThrow('without a result in cell B2');
  });

  test('counts a merged cell in each of its rows', async () => {
    const rows = [CELLS[0], ['a', 'yes'], ['b', null], ['c', null]];
    expect((await read([{ rows, merges: ['B2:B3'] }])).map(({ target }) => target)).toEqual(['yes', 'yes', undefined]);
  });

  test('is read from its one table, and asks where there are two', async () => {
    const [notes, old] = [
      { name: 'Notes', rows: [['About']] },
      { name: 'Old', state: 'hidden', rows: CELLS },
    ];
    expect(await read([notes, old, { name: 'A', rows: CELLS }])).toEqual(ROWS);
    const two = [
      { name: 'A', rows: CELLS },
      { name: 'B', rows: CELLS.slice(0, 2) },
    ];
    await expect(read(two)).rejects.toThrow('any of the sheets "A", "B"');
    expect(await read(two, {}, { sheet: 'b' })).toEqual(ROWS.slice(0, 1));
    await expect(read(two, {}, { sheet: 'C' })).rejects.toThrow('no sheet "C"');
  });

  test('is refused when it is cut short, or is another zip', async () => {
    await expect(rowsIn(workbook([{ rows: CELLS }]).subarray(0, -30), 'a.xlsx')).rejects.toThrow('damaged');
    await expect(read([])).rejects.toThrow('not an .xlsx workbook');
  });
});

describe('a long YAML list, which is read in pieces,', () => {
  const filler = 'word '.repeat(200);
  const rows = Array.from({ length: 2500 }, (_, at) => ({ input: `- ${at}\n\n${filler}\n`, target: [`t${at}`] }));
  const list = (indent) =>
    rows
      .map((_, at) => `- input: |\n    - ${at}\n\n    ${filler}\n  target:\n  - t${at}\n`.replace(/^(?=.)/gm, indent))
      .join('# a comment\n');

  test.each([
    ['at the top', `---\n${list('')}`],
    ['between settings', `parts:\n- a\nitems:\n${list('')}confounds:\n- b\n- c\n`],
    ['indented, with Windows line ends', `title: t\nitems:\n${list('  ')}`.replaceAll('\n', '\r\n')],
    ['with an alias at its end', list('').replace('- t0', '- &first t0').replace('- t2499', '- *first')],
  ])('gives every row when it stands %s', async (how, text) => {
    const last = how.includes('alias') ? { ...rows[2499], target: ['t0'] } : rows[2499];
    expect(await rowsIn(text, 'a.yaml')).toEqual([...rows.slice(0, -1), last]);
  });

  test.each(['- just text', '- {a: 1, a: 2}'])('names the line of %s', async (bad) => {
    const above = `items:\n${list('')}`;
    await expect(rowsIn(`${above}${bad}\n`, 'a.yaml')).rejects.toThrow(`Line ${above.split('\n').length} `);
  });
});

test.each(['a.json', 'a.yaml'])('a second list of rows in %s is not dropped in silence', async (name) => {
  await expect(rowsIn(JSON.stringify({ examples: ROWS, tests: ROWS }), name)).rejects.toThrow('two lists of rows');
  expect(await rowsIn(JSON.stringify({ tests: ROWS, examples: ['a'] }), name)).toEqual(ROWS);
});
