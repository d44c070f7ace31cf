import { type Block, type Cell, CHECK_WORDS, spansOf, tableBehind } from '../audit/document/model.ts';
import type { Cli } from './action.ts';
import { bad, bold, dim, good, type Lines, labelled, line, quoted, type Text, table } from './terminal.ts';

const CHECK_STYLES = { pass: good, fail: bad, skipped: dim };

const inline = (cell: Cell): Text =>
  typeof cell === 'number'
    ? cell
    : line(
        ...spansOf(cell).map((span) =>
          typeof span === 'string' ? span : 'code' in span ? span.code : bold(span.strong),
        ),
      );

/** A cell of several lines runs on in further rows. Its first column stays on one line, so that no row can be forged. */
function withRunOns([first = '', ...rest]: Cell[]): Text[][] {
  const cells = [[first], ...rest.map((cell) => (typeof cell === 'string' ? cell.split('\n') : [cell]))];
  const height = Math.max(...cells.map(({ length }) => length));
  return Array.from({ length: height }, (_, at) => cells.map((lines) => inline(lines[at] ?? '')));
}

const tableLines = ({ header, rows }: { header?: string[]; rows: Cell[][] }): Lines =>
  table(header, rows.flatMap(withRunOns));

function linesOf(block: Block): Lines {
  switch (block.type) {
    case 'heading':
      return [bold(block.text)];
    case 'paragraph':
      return [inline(block.text)];
    case 'callout':
      return [labelled('▌ ', inline(block.text))];
    case 'facts':
      return tableLines({ rows: block.facts });
    case 'list':
      return block.items.map((item) => labelled('  - ', inline(item)));
    case 'table':
      return tableLines(block);
    case 'checklist':
      return table(
        undefined,
        block.checks.map(({ label, result, detail }) => [
          CHECK_STYLES[result](CHECK_WORDS[result]),
          line(label, dim(detail ? ` ${detail}` : '')),
        ]),
      );
    case 'code':
      return quoted(block.text);
    case 'outcomes':
    case 'estimates':
      return [block.caption, tableLines(tableBehind(block))];
  }
}

/** A document's blocks for the terminal, with each plot as the table behind it. */
export const blockLines = (blocks: Block[]): Lines =>
  blocks.map((block, at) => [at > 0 && blocks[at - 1]?.type !== 'heading' && '', linesOf(block)]);

/** Prints a result's blocks and then `after`; under --json, the rest of the result. */
export function printBlocks(
  cli: Cli,
  { blocks, ...result }: { blocks: Block[] },
  after: Lines = [],
  exitCode = 0,
): void {
  cli.print(result, () => [blockLines(blocks), after], exitCode);
}
