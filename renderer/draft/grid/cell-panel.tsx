import { PencilLine, Trash2 } from 'lucide-react';
import { type Ref, useState } from 'react';
import { amend } from '../../shell/navigation.ts';
import { Badge, Button, IconButton, Link, plural, Row, TextArea, useAction } from '../../ui/index.ts';
import { useDesk } from '../desk.ts';
import { RenameDialog } from '../rename-dialog.tsx';
import { type Cell, decisionOf, lookOf } from './cell-table.tsx';

function PartTools({ cell: { part, word } }: { cell: Cell }) {
  const { draft, act } = useDesk();
  const [renaming, setRenaming] = useState(false);
  const rename = useAction('renamePart');
  async function renameTo(to: string) {
    const done = await rename.run({ draft, from: part, to });
    if (done) amend('draft', { cell: `${done.to}/${word}` });
    return done;
  }
  const remove = () => act('changeSettings', { removeParts: [part] }, () => 'Removed the part and its decisions.');
  return (
    <div className="part-tools field-line">
      <span className="muted small clip">The part "{part}"</span>
      <IconButton icon={PencilLine} label={`Rename ${part}`} onClick={() => setRenaming(true)} />
      <IconButton icon={Trash2} label={`Remove ${part}`} onClick={remove} />
      {renaming && (
        <RenameDialog
          title="Rename the part"
          lead="Its decisions, and its text in every input, go with it."
          name={part}
          action={rename}
          rename={renameTo}
          onClose={() => setRenaming(false)}
        />
      )}
    </div>
  );
}

interface CellPanelProps {
  cell: Cell;
  row: Cell[];
  /** The sealer has asked to drop it, and is typing the reason. */
  dropping: boolean;
  reason: Ref<HTMLTextAreaElement>;
  keep(): void;
  write(): void;
  drop(): void;
  reopen(): void;
  next(): void;
}

/** One cell's question, and the answer to it. */
export function CellPanel({ cell, row, dropping, reason, keep, write, drop, reopen, next }: CellPanelProps) {
  const { save, act, readOnly } = useDesk();
  const { word, tone, icon } = lookOf(cell);
  const isKept = cell.decision === 'kept';
  const open = row.filter(({ decision }) => decision === 'undecided');

  function explain(text: string) {
    const stays = isKept && !(dropping && text.trim());
    const value = stays || text.trim() ? { decision: stays ? 'kept' : 'dropped', reason: text } : undefined;
    save({ cell: cell.name, value, was: decisionOf(cell) });
  }
  const dropRest = () =>
    act('decideCells', {
      cells: open.map(({ part, word }) => ({ part, word, decision: 'dropped', reason: cell.reason })),
    });

  return (
    <section className="card stack cell-panel" aria-label="The selected cell">
      <Row spread>
        <p className="eyebrow">
          {cell.part} · {cell.word}
        </p>
        <Badge tone={tone} icon={icon}>
          {word}
        </Badge>
      </Row>
      <h2 aria-live="polite">{cell.question}</h2>
      {!readOnly && (
        <Row>
          <Button variant="primary" aria-keyshortcuts="K" onClick={keep}>
            {isKept ? (cell.items > 0 ? 'Open its pair' : 'Write its pair') : 'Keep as a pair'} <kbd aria-hidden>K</kbd>
          </Button>
          <Button aria-keyshortcuts="D" onClick={drop}>
            Drop <kbd aria-hidden>D</kbd>
          </Button>
        </Row>
      )}
      <TextArea
        rows={2}
        ref={reason}
        label={isKept && !dropping ? 'Why it is kept' : 'Why it is dropped'}
        hint={
          isKept && !dropping
            ? 'Optional, and sealed.'
            : 'A reason drops the cell. Enter moves on to the next undecided one.'
        }
        readOnly={readOnly}
        value={cell.reason ?? ''}
        onChange={explain}
        onKeyDown={(event) => {
          if (event.key !== 'Enter') return;
          event.preventDefault();
          if (dropping && isKept) explain(cell.reason ?? '');
          next();
        }}
      />
      <div className="stack small" data-gap="small">
        {cell.items > 0 && (
          <Link onClick={() => amend('draft', { tab: 'items', item: cell.first, filter: { cell: cell.name } })}>
            List its {plural(cell.items, 'item')}
          </Link>
        )}
        {!readOnly && isKept && cell.items > 0 && <Link onClick={write}>Write another pair for it</Link>}
        {!readOnly && cell.decision === 'dropped' && open.length > 0 && (
          <Link onClick={dropRest}>Drop the row's {plural(open.length, 'undecided cell')} for this reason</Link>
        )}
        {!readOnly && cell.decision !== 'undecided' && <Link onClick={reopen}>Leave it undecided</Link>}
      </div>
      {!readOnly && <PartTools cell={cell} />}
    </section>
  );
}
