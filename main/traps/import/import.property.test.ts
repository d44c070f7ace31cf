import * as fc from 'fast-check';
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { fileOf, jsonLines } from '../../../e2e/support/ceremony.ts';
import { fuzzing } from '../../../e2e/support/fuzzing.ts';
import { importedFile, rowsIn, workbook } from '../../../e2e/support/importing.ts';
import { someone } from '../../../e2e/support/vaults.ts';
import { TrapsealError } from '../../base/errors.ts';
import { settingsSchema } from '../settings.ts';
import { EXPORT_FORMATS, exportChunks } from './export.ts';

const holds = (...property) => fc.assert(fc.asyncProperty(...property), fuzzing(30));

const awkward = fc.constantFrom(...',;\t|"\'\n \\{}[]:#-=&<_', '007', '1.10', 'no', 'null', '_x000D_', '😀');
const text = fc.string({
  unit: fc.oneof({ arbitrary: awkward, weight: 4 }, fc.string({ unit: 'grapheme', maxLength: 2 })),
});
const filled = text.filter((each) => /\S/.test(each));
const rows = fc.array(fc.record({ input: filled, target: filled }, { noNullPrototype: true }), {
  minLength: 1,
  maxLength: 5,
});

const cellsOf = (all) => [['input', 'target'], ...all.map(({ input, target }) => [input, target])];
const delimited = (separator, end) => (all) =>
  cellsOf(all)
    .map(
      (cells) =>
        cells
          .map((cell) =>
            /^\s|["\n]/.test(cell) || cell.includes(separator[0]) ? `"${cell.replaceAll('"', '""')}"` : cell,
          )
          .join(separator) + end,
    )
    .join('');

const WRITERS = [
  ['a.csv', delimited(',', '\n')],
  ['semicolons.csv', delimited(';', '\r\n')],
  ['spaced.csv', delimited(', ', '\n')],
  ['a.tsv', delimited('\t', '\n')],
  ['a.jsonl', jsonLines],
  ['a.json', (all) => JSON.stringify({ items: all }, null, 1)],
  ['a.yaml', (all) => dump(all)],
  ['a.xlsx', (all) => workbook([{ rows: cellsOf(all) }])],
];

test.each(WRITERS)('any text comes back from %s', (name, write) =>
  holds(rows, async (all) => {
    expect(await rowsIn(write(all), name)).toEqual(all);
  }),
);

const sealer = await someone();

test.each(WRITERS)('a damaged %s is read, or refused in words that quote nothing', (name, write) =>
  holds(fc.nat(), fc.nat(6), fc.oneof(text, fc.uint8Array({ maxLength: 3 })), async (place, cut, put) => {
    const bytes = Buffer.from(
      write([
        { input: 'a sealed sentence', target: 'a sealed answer' },
        { input: 'b', target: 'c' },
      ]),
    );
    const at = place % bytes.length;
    const damaged = Buffer.concat([bytes.subarray(0, at), Buffer.from(put), bytes.subarray(at + cut)]);
    await importedFile(sealer, fileOf(damaged, name)).then(
      ({ draft }) => draft.remove(),
      (error) => {
        expect(error).toBeInstanceOf(TrapsealError);
        expect(`${error.message} ${error.hint}`).not.toMatch(/sealed.(sentence|answer)/);
      },
    );
  }),
);

const json = fc.jsonValue({ maxDepth: 2 });
const anyText = fc.oneof(
  filled,
  filled.map((each) => `${each}\r\n${each}\r`),
);
const item = fc.record(
  {
    id: filled,
    family: fc.oneof(filled, fc.constantFrom('a', 'A')),
    input: fc.oneof(anyText, fc.record({ part: json }), fc.array(json)),
    target: fc.oneof(
      anyText,
      fc.integer(),
      fc.boolean(),
      fc.array(filled, { minLength: 1 }),
      fc.record({ not: filled }),
    ),
    pair: filled,
    control: fc.boolean(),
    why: text,
    defer: fc.constantFrom('allowed', 'required'),
    seed: fc.oneof(fc.integer(), filled),
    metadata: fc.record({ note: json }),
  },
  { requiredKeys: ['id', 'family', 'input', 'target'] },
);
const task = fc.record({
  kind: fc.constant('task'),
  id: filled,
  family: filled,
  input: anyText,
  files: fc.record({ 'a.txt': text }),
  oracle: fc.record({ command: fc.array(text) }),
});

test.each(EXPORT_FORMATS)('any items come back from an export as %s', (format) =>
  holds(
    fc.uniqueArray(fc.oneof(item, task), { minLength: 1, maxLength: 4, selector: ({ id }) => id }),
    async (given) => {
      const items = JSON.parse(JSON.stringify(given));
      const bytes = Buffer.concat([...exportChunks(format, () => items, settingsSchema.parse({}))]);
      const again = await importedFile(sealer, fileOf(bytes, `a.${format}`));
      expect(again.items).toEqual(items);
      again.draft.remove();
    },
  ),
);
