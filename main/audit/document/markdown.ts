import { printable } from '../../base/text.ts';
import { escapeMarkdown } from './escape.ts';
import {
  type Block,
  type Cell,
  CHECK_WORDS,
  type Document,
  type Span,
  spansOf,
  type Table,
  tableBehind,
} from './model.ts';

function spanMarkdown(part: Span): string {
  if (typeof part === 'string') return escapeMarkdown(part);
  if ('strong' in part) return `**${escapeMarkdown(part.strong.trim())}**`;
  // A code span has no escapes, so one that could end early, or end a table's cell, is set as plain text.
  return /^[^`|\n]+$/.test(part.code) ? `\`${printable(part.code)}\`` : escapeMarkdown(part.code);
}

const inline = (cell: Cell): string => spansOf(cell).map(spanMarkdown).join('');
const bullets = (items: string[]): string => items.map((item) => `- ${item}`).join('\n');

function tableMarkdown({ header, rows, numeric }: Table): string {
  const rule = numeric.map((right) => (right ? '---:' : '---'));
  return [header.map(inline), rule, ...rows.map((row) => row.map(inline))]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${printable(text).trimEnd()}\n${fence}`;
}

/** Markdown has no plots, so each is given as the table behind it. */
function blockMarkdown(block: Block): string {
  switch (block.type) {
    case 'heading':
      return `${'#'.repeat(block.level)} ${inline(block.text)}`;
    case 'paragraph':
      return inline(block.text);
    case 'callout':
      return `> ${inline(block.text)}`;
    case 'facts':
      return bullets(block.facts.map(([label, value]) => `${inline({ strong: label })}: ${inline(value)}`));
    case 'list':
      return bullets(block.items.map(inline));
    case 'table':
      return tableMarkdown(block);
    case 'checklist':
      return bullets(
        block.checks.map(
          ({ label, result, detail }) =>
            `**${CHECK_WORDS[result]}**: ${inline(label)}${detail ? ` (${inline(detail)})` : ''}`,
        ),
      );
    case 'code':
      return fenced(block.text);
    case 'outcomes':
    case 'estimates':
      return `${inline({ strong: block.caption })}\n\n${tableMarkdown(tableBehind(block))}`;
  }
}

export const toMarkdown = ({ title, subtitle, blocks }: Document): string =>
  `${[`# ${inline(title)}`, ...(subtitle ? [inline(subtitle)] : []), ...blocks.map(blockMarkdown)].join('\n\n')}\n`;
