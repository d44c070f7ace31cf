import './grid.css';
import { Grid3x3, Plus } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { GridCell } from '../../../main/traps/grid.ts';
import { amend } from '../../shell/navigation.ts';
import { Button, Card, capitalise, EmptyState, plural, Stack, TextField, useOperation } from '../../ui/index.ts';
import { useCounts, useDesk, useTyping } from '../desk.ts';
import { Editable } from '../editable.tsx';
import { useAddBlank } from '../items/add-blank.ts';
import { useShortcuts } from '../shortcuts.ts';
import { StepOn } from '../step-on.tsx';
import type { DraftTabProps } from '../tabs.ts';
import { CellPanel } from './cell-panel.tsx';
import { type Cell, CellTable, decisionOf } from './cell-table.tsx';

function AddPart({ part, setPart, autoFocus }: { part: string; setPart(part: string): void; autoFocus?: boolean }) {
  const { act } = useDesk();
  return (
    <form
      className="field-line add-part"
      onSubmit={(event) => {
        event.preventDefault();
        if (part.trim()) act('changeSettings', { addParts: [part] });
        setPart('');
      }}
    >
      <TextField
        label="A part of the input"
        hideLabel
        placeholder="Name a part of the input"
        autoFocus={autoFocus}
        value={part}
        onChange={setPart}
      />
      <Button type="submit" icon={Plus}>
        Add the part
      </Button>
    </form>
  );
}

function NoParts() {
  const { act } = useDesk();
  const templates = useOperation('listTemplates', {}).data?.templates ?? [];
  const actions = templates.map(({ name, parts }) => (
    <Button key={name} title={parts.join(', ')} onClick={() => act('changeSettings', { addParts: parts })}>
      {capitalise(name)}
    </Button>
  ));
  return (
    <EmptyState icon={Grid3x3} title="What are the parts of an input?" actions={actions}>
      Each part is crossed with seven guide words: no, more, less, as well as, part of, reverse and other than. Most
      cells are nonsense, and the few that are not become traps. Start from a template, or name the parts yourself.
    </EmptyState>
  );
}

function Coverage({ cells }: { cells: Cell[] }) {
  const [kept = 0, dropped = 0] = ['kept', 'dropped'].map(
    (is) => cells.filter(({ decision }) => decision === is).length,
  );
  return (
    <div className="coverage">
      <strong role="status">
        {kept + dropped} of {plural(cells.length, 'cell')} decided
      </strong>
      <progress aria-label="Coverage" value={kept + dropped} max={cells.length} />
      <span className="muted">
        {kept} kept, {dropped} dropped
      </span>
    </div>
  );
}

function Grid({ cells, at, children }: { cells: [Cell, ...Cell[]]; at?: string; children: ReactNode }) {
  const { save, readOnly } = useDesk();
  const add = useAddBlank();
  const [dropping, setDropping] = useState<string>();
  const table = useRef<HTMLTableElement>(null);
  const reason = useRef<HTMLTextAreaElement>(null);
  const isOpen = ({ decision }: GridCell) => decision === 'undecided';
  const cell = cells.find(({ name }) => name === at) ?? cells.find(isOpen) ?? cells[0];
  const index = cells.indexOf(cell);

  // Without this, deciding the first open cell would move the selection from under the typing.
  useEffect(() => void (at !== cell.name && amend('draft', { cell: cell.name })), [at, cell.name]);
  const focusOn = (at: number) => table.current?.querySelectorAll('button')[at]?.focus();
  // biome-ignore lint/correctness/useExhaustiveDependencies: only on arriving, as from the pair editor
  useEffect(() => void (document.activeElement?.closest('[role="tab"], .add-part') || focusOn(index)), []);

  const actions = {
    write: () => add({ what: 'pair', cell: cell.name }),
    keep(): unknown {
      if (cell.first === undefined) return actions.write();
      if (cell.decision !== 'kept') save({ cell: cell.name, value: { ...decisionOf(cell), decision: 'kept' } });
      return amend('draft', { tab: 'items', item: cell.first, writing: true, filter: undefined });
    },
    drop() {
      setDropping(cell.name);
      reason.current?.focus();
    },
    reopen: () => save({ cell: cell.name, was: decisionOf(cell) }),
    next() {
      setDropping(undefined);
      focusOn(cells.indexOf([...cells.slice(index + 1), ...cells.slice(0, index)].find(isOpen) ?? cell));
    },
  };
  useShortcuts({
    n: actions.next,
    Escape: () => focusOn(index),
    ...(!readOnly && { k: actions.keep, d: actions.drop, u: actions.reopen }),
  });

  return (
    <div className="grid-layout">
      <Card>
        <Coverage cells={cells} />
        <CellTable ref={table} cells={cells} selected={index} focusOn={focusOn} onOpen={actions.keep} />
        {!readOnly && children}
      </Card>
      <CellPanel
        cell={cell}
        row={cells.filter(({ part }) => part === cell.part)}
        dropping={dropping === cell.name}
        reason={reason}
        {...actions}
      />
    </div>
  );
}

export default function GridTab({ cell }: DraftTabProps) {
  const { view } = useDesk();
  const { current } = useTyping(view.revision);
  // The first part brings the grid with it, and the naming of parts goes on there.
  const [part, setPart] = useState<string>();
  const written = new Map(useCounts().data?.cells?.map((each) => [each.name, each]));
  const [first, ...rest] = view.sealed.cells.map((stored): Cell => {
    const { decision = 'undecided', reason } = current({ cell: stored.name }, decisionOf(stored)) ?? {};
    return { ...stored, items: 0, ...written.get(stored.name), decision, reason };
  });
  if (!first) {
    return (
      <Editable>
        <Stack>
          <NoParts />
          <AddPart part={part ?? ''} setPart={setPart} />
        </Stack>
      </Editable>
    );
  }
  return (
    <>
      <Grid cells={[first, ...rest]} at={cell}>
        <AddPart part={part ?? ''} setPart={setPart} autoFocus={part !== undefined} />
      </Grid>
      <StepOn tab="items" label="Go to the items">
        {view.grid.undecided > 0
          ? 'Keep the cells that a design could get wrong, and drop the rest with a reason. Only the counts become public.'
          : 'Every cell is decided. Finish the pairs, and add a control: a plain case where caution is the failure.'}
      </StepOn>
    </>
  );
}
