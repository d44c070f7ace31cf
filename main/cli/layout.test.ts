import { expect, test } from 'vitest';
import { align, hang, wrap } from './layout.ts';

const isRight = (column) => column === 1;

test('columns line up whatever the width of their characters', () => {
  const rows = ['abcdef', '返金、', 'ＡＢ', '👨‍👩‍👧', 'e\u0301'].map((name) => [name, '1']);
  expect(align({ rows, isRight }, 80)).toEqual([
    '  abcdef  1',
    '  返金、  1',
    '  ＡＢ    1',
    '  👨‍👩‍👧      1',
    '  e\u0301       1',
  ]);
});

test('a long name goes on in its own column, and the counts stay in theirs', () => {
  const rows = [
    ['refunds that were promised twice', '12'],
    ['x'.repeat(20), '3'],
    ['返'.repeat(9), '4'],
  ];
  expect(align({ rows, isRight }, 22)).toEqual([
    '  refunds that      12',
    '  were promised',
    '  twice',
    '  xxxxxxxxxxxxxxxx   3',
    '  xxxx',
    '  返返返返返返返返   4',
    '  返',
  ]);
});

test('a heading is broken before a name is', () => {
  const table = { header: ['Family', 'Confidently wrong'], rows: [['refunds promised twice', '1']], isRight };
  expect(align(table, 40)).toEqual([
    '  Family                  Confidently',
    '                                wrong',
    '  refunds promised twice            1',
  ]);
});

test('a hash is never broken, and a colour ends with each line', () => {
  const hash = 'f'.repeat(64);
  expect(hang('hint: ', `compare ${hash} aloud`, 40)).toEqual(['hint: compare', `      ${hash}`, '      aloud']);
  expect(wrap('\x1b[31mone two\x1b[39m three', 5)).toEqual(['\x1b[31mone\x1b[0m', '\x1b[31mtwo\x1b[39m', 'three']);
});
