import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bundledPath } from '../../base/install.ts';
import { unwatched } from '../../base/work.ts';
import { cueIn } from './cues.ts';
import { pickComments } from './index.ts';
import { parseSentence } from './sentence.ts';

const REVIEW = readFileSync(bundledPath('fixtures/example/tasks/review.diff'), 'utf8');

const read = (diff, all = false) => pickComments(diff, all, unwatched);
const diffOf = (file, ...lines) => `--- a/${file}\n+++ b/${file}\n@@ -10,0 +10,0 @@\n${lines.join('\n')}\n`;
const added = (text) => text.split('\n').map((line) => `+${line}`);
const commentsOf = async (diff) => (await read(diff, true)).picks.map(({ comment }) => comment);

test('the example diff gives its five reasons, and not the comment that only describes', async () => {
  const { picks, comments, notes } = await read(REVIEW);
  expect(picks.map(({ file, line }) => `${file}:${line}`)).toEqual([
    'billing/renewals.mjs:4',
    'billing/split.mjs:3',
    'billing/rates.mjs:5',
    'billing/rates.mjs:7',
    'billing/payments.mjs:2',
  ]);
  expect({ comments, notes }).toEqual({ comments: 6, notes: [] });
  expect(picks[1].comment).toMatch(/^Round down .* otherwise the shares of 100 among three add up to 99\.$/);
  expect(picks[3].code).toBe('known.get(currency).catch(() => known.delete(currency));');
});

test.each([
  ['with CRLF', REVIEW.replaceAll('\n', '\r\n')],
  ['with CR alone', REVIEW.replaceAll('\n', '\r')],
  ['in colour', REVIEW.replace(/^.+$/gm, '\x1b[32m$&\x1b[m')],
  ['as a mail', `From: Release team\n\n+ // not because of this\n---\n 4 files changed\n\n${REVIEW}-- \n2.39.5\n`],
  ['in a Markdown fence', `Here it is:\n\n\`\`\`diff\n${REVIEW}\`\`\`\n+ // nor because of this\n`],
  ['without prefixes', REVIEW.replace(/ [ab]\//g, ' ')],
  ['with dates', REVIEW.replace(/^(?:---|\+\+\+) .*/gm, '$&\t2027-01-04 10:00:00 +0000')],
  ['with wrong counts', REVIEW.replace(/,\d+ @@/g, ',2 @@')],
  ['without a last line break', REVIEW.trimEnd()],
])('a diff %s gives the same', async (_, diff) => {
  expect(await read(diff)).toEqual(await read(REVIEW));
});

test.each([
  [
    'a.ts',
    'const url = "http://x/*"; // one\nconst re = /\\/*\'/;\nlet s = `\n// no\n`;\n/* two\n * more */\nf();',
    ['one', 'two more'],
  ],
  ['a.tsx', '<a>https://x</a>\n{/* one */}', ['one']],
  [
    'a.py',
    'def f():\n    """one\n    more"""\n    s = "# no"  # two\n    q = """\n    # no\n    """\n    n = 7 // 2',
    ['one more', 'two'],
  ],
  ['a.go', 's := `// no`\n// one\n//\n// more\nf()', ['one more']],
  ['a.rs', "#[derive(Debug)]\nfn f<'a>(x: &'a str) {} // one's\nlet c = '\"'; /// two \"", ["one's", 'two "']],
  ['a.c', '#include <a.h>\n#define N 1\n*p = 1; /* one */', ['one']],
  ['A.java', 'String s = """\n// no\n""";\n/** one */', ['one']],
  ['a.cs', 'var s = "\\" // no"; // one', ['one']],
  ['a.php', '#[Pure]\n$a = 1; # one\n$b = 2; // two', ['one', 'two']],
  ['a.rb', 'puts "#{no}" # one\nf\n=begin\ntwo\n=end', ['one', 'two']],
  ['a.sh', 'echo $# a#no "# no" # one', ['one']],
  ['bin/tool', '#!/usr/bin/env python3\nf()\n# one', ['one']],
  ['Dockerfile.dev', '# one\nRUN x', ['one']],
  ['a.sql', "SELECT '-- no', 'C:\\' -- one", ['one']],
  ['a.lua', '--[[ one\nmore ]]\nx = 1 -- two', ['one more', 'two']],
  ['a.html', '<p>It is</p>\n<!-- one -->', ['one']],
  ['a.al', "Message('// no'); // one", ['one']],
  ['a.R', 'x <- "#no" # one', ['one']],
])('the comments of %s are told from its code and strings', async (file, source, comments) => {
  expect(await commentsOf(diffOf(file, ...added(source)).replace('+10,0', '+1,0'))).toEqual(comments);
});

test.each([
  ['a block comment', 'a.js', ['  * old', '+ * new', '  */', ' f();'], ['old new']],
  ['a docstring', 'a.py', ['     """', '     f()', '+    # new'], ['new']],
  ['a template', 'a.js', [' `;', '+// new', ' g(`x`);'], ['new']],
])('a hunk may begin inside %s', async (_, file, lines, comments) => {
  expect(await commentsOf(diffOf(file, ...lines))).toEqual(comments);
});

test('comments that were there, were removed or only moved are not new, and do not upset the line numbers', async () => {
  const lines = [
    ' // kept',
    ' a();',
    '-// gone',
    '-// moved',
    '\\ No newline at end of file',
    '',
    '+  // moved',
    '+b(); // new',
  ];
  expect((await read(diffOf('a.js', ...lines), true)).picks).toMatchObject([
    { line: 14, comment: 'new', code: 'b();' },
  ]);
});

test('a comment at the end of a block speaks of the line above', async () => {
  const { picks } = await read(diffOf('a.js', ' if (a) {', '   stop();', '+  // no return', ' }', ' next();'), true);
  expect(picks[0].code).toBe('stop();');
});

test("git's quoted names and the diffs of merges are read", async () => {
  const diff = '--- "a/caf\\303\\251.py"\n+++ "b/caf\\303\\251.py"\n@@@ -1,1 -1,1 +4,2 @@@\n- old()\n  f()\n++# new\n';
  expect((await read(diff, true)).picks).toMatchObject([{ file: 'café.py', line: 5 }]);
});

test('what could not be read is said', async () => {
  expect((await read(diffOf('a.cob', '+* because') + diffOf('a.md', '+# Why, because'))).notes).toEqual([
    'Left out 1 file in no known language: a.cob.',
  ]);
  expect((await read(REVIEW.slice(0, -60))).notes).toEqual([expect.stringContaining('cut off')]);
  await expect(read('// because')).rejects.toThrow('not a unified diff');
  await expect(read(REVIEW.replace(/^\+\+\+.*\n/gm, ''))).rejects.toThrow('not a unified diff');
  await expect(read('\n')).rejects.toThrow('empty');
});

test.each([
  ['We can’t use a cursor here: it holds the lock.', true],
  ['The listener does NOT survive a reload.', true],
  ['Look at the global flag FIRST.', true],
  ["Copy the keys, you can't delete while iterating.", true],
  ['Sort a copy so that the caller keeps its order.', true],
  ['Workaround for a bug in the driver.', true],
  ['Format as an ISO date.', false],
  ['Seconds since 1970.', false],
  ['Returns true if it exists, false otherwise.', false],
  ['Add a NOT NULL column.', false],
  ['TODO: tidy up', false],
  ['eslint-disable-next-line no-console', false],
  ['Copyright 2027. You must keep this notice.', false],
  ['const late = must(because);', false],
])('"%s" justifies a choice: %s', (comment, expected) => {
  expect(cueIn({ comment, isDoc: false }) !== undefined).toBe(expected);
});

test('documentation needs a reason, not just a rule', () => {
  expect(cueIn({ comment: 'The id must not be null.', isDoc: true })).toBeUndefined();
  expect(cueIn({ comment: 'Takes cents, because floats drift.', isDoc: true })).toBe('because');
});

test('the sentence is read however it is punctuated', () => {
  const parts = { naive: 'rounds', correct: 'to floor', because: 'sums drift' };
  expect(parseSentence('A naive solution rounds; correct is to floor, because sums drift.\n')).toEqual(parts);
  expect(parseSentence('a naive agent rounds.\r\nThe correct way is to floor because sums drift')).toEqual(parts);
  expect(() => parseSentence('A naive solution rounds; correct is to floor.')).toThrow('three parts');
});
