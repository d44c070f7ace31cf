import { hash } from 'node:crypto';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { toHtml } from './html.ts';
import { toMarkdown } from './markdown.ts';
import * as doc from './model.ts';

const everyBlock = (text) =>
  doc.document(text, text, [
    doc.heading(text),
    [doc.paragraph(text), false, doc.paragraph('a ', { strong: text }, ' b ', { code: text })],
    doc.callout('good', text),
    doc.facts({ [text]: text, absent: undefined }),
    doc.list([text]),
    doc.table([text, 'Items'], [[text, 1200]]),
    doc.checklist([{ label: text, result: 'fail', detail: text }]),
    doc.codeBlock(text),
    doc.outcomePlot(text, [{ label: text, counts: { handled: 2, confidentlyWrong: 1, missed: 1, void: 0 } }]),
    doc.estimatePlot(text, 'points', [{ label: text, estimate: -0.2, low: -0.3, high: -0.05, mark: 0.05 }]),
  ]);

const tagsOf = (html) => html.match(/<\/?\w+/g).filter((tag) => !tag.endsWith('code'));

test.each([
  '<script>alert(1)</script>',
  '"><img src=x onerror=alert(1)>',
  '[link](https://example.org) ![image](x) www.example.org a@example.org',
  'one\n\n# two\n```\n| three |',
  '1. first',
  '- first',
  '    indented',
  '**bold** `code` ~~gone~~ \\',
  '---',
])('%j stays text', (text) => {
  expect(tagsOf(toHtml(everyBlock(text)))).toEqual(tagsOf(toHtml(everyBlock('plain'))));
  const read = (words) => tagsOf(marked.parse(toMarkdown(everyBlock(words))));
  expect(read(text)).toEqual(read('plain'));
});

test('the policy allows the stylesheet and nothing else', () => {
  const html = toHtml(everyBlock('plain'));
  const stylesheet = html.match(/<style>(.*)<\/style>/s)[1];
  expect(html).toContain(`default-src 'none'; style-src 'sha256-${hash('sha256', stylesheet, 'base64')}'`);
  expect(html).not.toMatch(/ (style|src|href)=/);
});

test('a long document links to its parts', () => {
  const html = toHtml(
    doc.document(
      'Title',
      undefined,
      [...'abcde'].map((text) => doc.heading(text)),
    ),
  );
  expect(html).toContain('<a href="#part-4">e</a></nav>');
  expect(html).toContain('<h2 id="part-4">e</h2>');
});

test('columns of figures are set to the right', () => {
  const rows = [
    ['1', 3, '12.5%', '< 0.001', '3 of 4'],
    ['2', '', '−4%', '0.2', '4'],
  ];
  expect(doc.table([...'abcde'], rows).numeric).toEqual([false, true, true, true, false]);
});

test('plots show their numbers in both formats', () => {
  expect(toHtml(everyBlock('plain'))).toContain('x="50.00%" width="25.00%" fill="url(#confidentlyWrong)"/>');
  expect(toMarkdown(everyBlock('plain'))).toContain('| plain | −20 | −30 to −5 |');
});
