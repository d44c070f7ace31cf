import { hash } from 'node:crypto';
import { escapeHtml } from './escape.ts';
import {
  type Block,
  type Cell,
  CHECK_WORDS,
  type Check,
  type Document,
  type Span,
  spansOf,
  type Table,
} from './model.ts';
import { estimatesHtml, outcomesHtml, PATTERNS } from './plots.ts';
import { STYLESHEET } from './stylesheet.ts';

const SIGNS: Record<Check['result'], string> = { pass: '✓', fail: '✗', skipped: '–' };

function spanHtml(span: Span): string {
  if (typeof span === 'string') return escapeHtml(span);
  return 'code' in span ? `<code>${escapeHtml(span.code)}</code>` : `<strong>${escapeHtml(span.strong)}</strong>`;
}

const inline = (cell: Cell): string => spansOf(cell).map(spanHtml).join('');

function tableHtml({ header, rows, numeric }: Table): string {
  const line = (tag: string, cells: Cell[]) =>
    `<tr>${cells.map((cell, at) => `<${tag}${numeric[at] ? ' class="number"' : ''}>${inline(cell)}</${tag}>`).join('')}</tr>`;
  const body = rows.map((cells) => line('td', cells)).join('\n');
  return `<div class="scroll" tabindex="0"><table><thead>${line('th', header)}</thead><tbody>\n${body}</tbody></table></div>`;
}

const checkHtml = ({ label, result, detail }: Check): string =>
  `<li><b class="${result}">${SIGNS[result]} ${CHECK_WORDS[result]}</b><span>${inline(label)}${detail ? `<small>${inline(detail)}</small>` : ''}</span></li>`;

const FEWEST_LISTED = 5;

/** Links to the main headings of a long document. A heading is known by its place, never by its text. */
function contentsHtml(blocks: Block[]): string {
  const links = blocks.flatMap((block, at) =>
    block.type === 'heading' && block.level === 2 ? `<a href="#part-${at}">${inline(block.text)}</a>` : [],
  );
  return links.length < FEWEST_LISTED ? '' : `<nav aria-label="Contents">${links.join('')}</nav>`;
}

function blockHtml(block: Block, at: number): string {
  switch (block.type) {
    case 'heading':
      return `<h${block.level} id="part-${at}">${inline(block.text)}</h${block.level}>`;
    case 'paragraph':
      return `<p>${inline(block.text)}</p>`;
    case 'callout':
      return `<p class="callout ${block.tone}">${inline(block.text)}</p>`;
    case 'facts':
      return `<dl>${block.facts.map(([label, value]) => `<dt>${inline(label)}</dt><dd>${inline(value)}</dd>`).join('\n')}</dl>`;
    case 'list':
      return `<ul>${block.items.map((item) => `<li>${inline(item)}</li>`).join('\n')}</ul>`;
    case 'table':
      return tableHtml(block);
    case 'checklist':
      return `<ul class="checks">${block.checks.map(checkHtml).join('\n')}</ul>`;
    case 'code':
      return `<pre>${escapeHtml(block.text)}</pre>`;
    case 'outcomes':
      return outcomesHtml(block);
    case 'estimates':
      return estimatesHtml(block);
  }
}

/** One file that loads nothing and runs nothing: its policy allows only its own stylesheet. */
export function toHtml({ title, subtitle, blocks }: Document): string {
  const policy = `default-src 'none'; style-src 'sha256-${hash('sha256', STYLESHEET, 'base64')}'; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<style>${STYLESHEET}</style>
</head>
<body>
<main>
${PATTERNS}
<header><h1>${escapeHtml(title)}</h1>${subtitle ? `<p>${escapeHtml(subtitle)}</p>` : ''}${contentsHtml(blocks)}</header>
${blocks.map(blockHtml).join('\n')}
</main>
</body>
</html>
`;
}
