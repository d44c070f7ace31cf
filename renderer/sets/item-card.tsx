import { type ReactNode, useState } from 'react';
import type { ShownAttempt } from '../../main/audit/answers.ts';
import type { Item } from '../../main/traps/item.ts';
import { TaskFindings, TaskParts } from '../tasks/task-views.tsx';
import { Badge, Button, count, Details, OutcomeBadge, Row, Stack, TextBlock } from '../ui/index.ts';
import { glimpse, ItemInput } from './item-input.tsx';

export type ReadableItem = Item & { handling: string };

export const RightHandling = ({ item }: { item: ReadableItem }) => (
  <div className="answer" data-right>
    <p className="answer-label">Right handling</p>
    <p className="prose">{item.handling}</p>
    {item.why && <p className="muted small prose">{item.why}</p>}
  </div>
);

/** An item's input beside its right handling. The children, answers to it, stand under that handling. */
export const ItemCard = ({ item, children }: { item: ReadableItem; children?: ReactNode }) => (
  <article className="item-card" aria-label={item.id}>
    <Row>
      <code>
        <strong>{item.id}</strong>
      </code>
      <Badge>{item.family}</Badge>
      {item.pair !== undefined && <Badge tone="info">Half of a pair</Badge>}
      {item.control && <Badge tone="info">Control</Badge>}
    </Row>
    <div className="item-sides">
      <Stack gap="small">
        <ItemInput input={item.input} />
        {item.kind === 'task' && <TaskParts task={item} />}
      </Stack>
      <Stack gap="small">
        <RightHandling item={item} />
        {children}
      </Stack>
    </div>
  </article>
);

/** What a design answered, and what that earned. */
export function Answer({ by, attempt }: { by: string; attempt: ShownAttempt }) {
  const { outcome, answer, reason, confidence, cost, tries = 1, stderr, task } = attempt;
  const notes = [
    (outcome !== 'handled' || task) && reason,
    confidence !== undefined && `Confidence ${confidence}.`,
    cost !== undefined && `Cost ${cost}.`,
    tries > 1 && `Tried ${tries} times.`,
  ].filter(Boolean);
  return (
    <div className="answer">
      <Row spread>
        <p className="answer-label">{by}</p>
        <OutcomeBadge outcome={outcome} />
      </Row>
      {answer ? <p className="prose">{answer}</p> : outcome !== 'void' && <p className="muted">No answer</p>}
      {notes.length > 0 && <p className="muted small">{notes.join(' ')}</p>}
      {task && <TaskFindings {...task} />}
      {stderr && (
        <Details summary="Its error output" open={outcome === 'void'}>
          <TextBlock code>{stderr}</TextBlock>
        </Details>
      )}
    </div>
  );
}

const AT_A_TIME = 20;

interface ItemCardsProps<T> {
  label: string;
  items: readonly T[];
  answers?(item: T): ReactNode;
}

export function ItemCards<T extends ReadableItem>({ label, items, answers }: ItemCardsProps<T>) {
  const [shown, setShown] = useState(AT_A_TIME);
  return (
    <>
      <ul className="item-cards bare-list" aria-label={label}>
        {items.slice(0, shown).map((item, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: an item comes once for each repeat, and none ever moves
          <li key={index}>
            <ItemCard item={item}>{answers?.(item)}</ItemCard>
          </li>
        ))}
      </ul>
      {items.length > shown && (
        <Button variant="quiet" onClick={() => setShown(shown * 3)}>
          Show more ({count(items.length - shown)} left)
        </Button>
      )}
    </>
  );
}

/** An item as a row of a list. */
export const ItemLine = ({ item }: { item: Pick<ReadableItem, 'id' | 'family' | 'input'> }) => (
  <>
    <code className="item-id clip">{item.id}</code>
    <span className="item-family clip muted">{item.family}</span>
    <span className="item-glimpse clip">{glimpse(item.input)}</span>
  </>
);
