// biome-ignore-all lint/suspicious/noArrayIndexKey: the parts of a document have no names, and never move
import type { Block, Cell, Span } from '../../main/audit/document/model.ts';
import { Checklist, Facts, TextBlock } from './facts.tsx';
import { count } from './format.ts';
import { Card, Section, Stack } from './layout.tsx';
import { Callout } from './notices.tsx';
import { Estimates, Outcomes } from './plots.tsx';
import { Table } from './table.tsx';

const CHECK_STATES = { pass: 'passed', fail: 'failed', skipped: 'skipped' } as const;
const TONES = { good: 'good', bad: 'warn', neutral: 'info' } as const;

function spanView(span: Span, key: number) {
  if (typeof span === 'string') return span;
  return 'code' in span ? <code key={key}>{span.code}</code> : <strong key={key}>{span.strong}</strong>;
}

const inline = (cell: Cell = '') => (typeof cell === 'number' ? count(cell) : [cell].flat().map(spanView));

function BlockView({ block }: { block: Block }) {
  switch (block.type) {
    case 'heading':
      return <h3>{block.text}</h3>;
    case 'paragraph':
      return <p className="prose">{inline(block.text)}</p>;
    case 'callout':
      return <Callout tone={TONES[block.tone]} title={inline(block.text)} />;
    case 'facts':
      return <Facts facts={Object.fromEntries(block.facts.map(([label, value]) => [label, inline(value)]))} />;
    case 'list':
      return (
        <ul className="document-list">
          {block.items.map((item, at) => (
            <li key={at}>{inline(item)}</li>
          ))}
        </ul>
      );
    case 'table':
      return (
        <Table
          label={block.header.join(', ')}
          rows={block.rows}
          columns={block.header.map((header, at) => ({
            header,
            numeric: block.numeric[at],
            cell: (row: Cell[]) => inline(row[at]),
          }))}
        />
      );
    case 'checklist':
      return (
        <Checklist
          label="Checks"
          lines={block.checks.map(({ label, result, detail }) => ({
            state: CHECK_STATES[result],
            title: label,
            reason: detail,
          }))}
        />
      );
    case 'code':
      return <TextBlock code>{block.text}</TextBlock>;
    case 'outcomes':
      return <Outcomes {...block} />;
    case 'estimates':
      return <Estimates plot={block} />;
  }
}

/** Blocks of a document, as they stand in a report. */
export const BlockList = ({ blocks }: { blocks: Block[] }) => (
  <div className="stack document">
    {blocks.map((block, at) => (
      <BlockView key={at} block={block} />
    ))}
  </div>
);

/** A whole document, with a card for each of its main headings. */
export function DocumentView({ blocks }: { blocks: Block[] }) {
  const cards: { title?: string; blocks: Block[] }[] = [];
  for (const block of blocks) {
    if (block.type === 'heading' && block.level === 2) cards.push({ title: block.text, blocks: [] });
    else if (cards.length === 0) cards.push({ blocks: [block] });
    else cards.at(-1)?.blocks.push(block);
  }
  return (
    <Stack>
      {cards.map(({ title, blocks }, at) =>
        title === undefined ? (
          <Card key={at}>
            <BlockList blocks={blocks} />
          </Card>
        ) : (
          <Section key={at} title={title}>
            <BlockList blocks={blocks} />
          </Section>
        ),
      )}
    </Stack>
  );
}
