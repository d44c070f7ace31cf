import { createTwoFilesPatch } from 'diff';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { TrapsealError } from '../../base/errors.ts';
import { unwatched } from '../../base/work.ts';
import { readDiff } from './hunks.ts';
import { pickComments } from './index.ts';

const settings = { seed: 1, numRuns: Number(process.env.TRAPSEAL_FUZZ_RUNS ?? 200) };

const PIECES = [
  '//',
  '/*',
  '*/',
  '* ',
  '#',
  '--',
  '<!--',
  '"',
  "'",
  '`',
  '"""',
  '\\',
  '+',
  '@@',
  ':',
  '= ',
  ' ',
  'because',
  'é',
  '\r',
  '\u2028',
];
const line = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(''));
const source = fc.array(line, { maxLength: 25 });
const file = fc.constantFrom('a.js', 'a.py', 'a.sql', 'a.html', 'a.rs', 'a.sh', 'a.lua');
const text = (lines) => lines.map((each) => `${each}\n`).join('');

test("each line of another program's diff is placed where the new file has it", () => {
  fc.assert(
    fc.property(source, source, fc.nat(4), (before, after, context) => {
      const patch = createTwoFilesPatch('a.js', 'a.js', text(before), text([...after, 'end']), '', '', { context });
      const { files, cutShort } = readDiff(patch);
      expect([files.length, cutShort]).toEqual([1, false]);
      for (const { start, lines } of files[0].hunks) {
        const expected = [...after, 'end'].slice(start - 1, start - 1 + lines.length);
        expect(lines.map((each) => each.text.trimEnd())).toEqual(expected.map((each) => each.trimEnd()));
      }
    }),
    settings,
  );
});

test('any source gives comments within its lines', async () => {
  await fc.assert(
    fc.asyncProperty(file, source, async (name, lines) => {
      const diff = `--- a/${name}\n+++ b/${name}\n@@ -0,0 +5 @@\n${text(lines.map((each) => `+${each}`))}`;
      for (const pick of (await pickComments(diff, true, unwatched)).picks) {
        expect(lines[pick.line - 5]).toMatch(/\S/);
        expect(pick.comment).toMatch(/because|é/);
      }
    }),
    settings,
  );
});

test('any text is read or refused as bad input', async () => {
  const piece = fc.oneof(
    fc.constantFrom('--- a', '+++ "b\\7', '+++ b.js', '@@ -1 +1 @@', '@@@ -1 -1 +0,0 @@@'),
    line,
    fc.string(),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (lines) => {
      await pickComments(text(lines), true, unwatched).catch((error) => expect(error).toBeInstanceOf(TrapsealError));
    }),
    settings,
  );
});
