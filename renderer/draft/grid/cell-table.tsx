import { Check, CircleDashed, Minus, PencilLine } from 'lucide-react';
import type { KeyboardEvent, Ref } from 'react';
import type { GridCell } from '../../../main/traps/grid.ts';
import { amend } from '../../shell/navigation.ts';

export interface Cell extends GridCell {
  /** How many items came from it, and the key of the first. */
  items: number;
  first?: number;
}

/** A cell's decision, as it is stored. */
export const decisionOf = ({ decision, reason }: GridCell) =>
  decision === 'undecided' ? undefined : { decision, ...(reason !== undefined && { reason }) };

export function lookOf({ decision, items }: Cell) {
  if (decision === 'undecided') return { word: 'Undecided', tone: 'neutral', icon: CircleDashed } as const;
  if (decision === 'dropped') return { word: 'Dropped', tone: 'neutral', icon: Minus } as const;
  return items > 0
    ? ({ word: 'Kept', tone: 'good', icon: Check } as const)
    : ({ word: 'No pair', tone: 'warn', icon: PencilLine } as const);
}

interface CellTableProps {
  ref: Ref<HTMLTableElement>;
  cells: Cell[];
  selected: number;
  focusOn(index: number): void;
  onOpen(): void;
}

/** One stop for the Tab key. The selection follows the focus. */
export function CellTable({ ref, cells, selected, focusOn, onOpen }: CellTableProps) {
  const rows = [...Map.groupBy(cells, ({ part }) => part)];
  const words = rows[0]?.[1].map(({ word }) => word) ?? [];

  function onKeyDown(event: KeyboardEvent) {
    const column = selected % words.length;
    const moves: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -words.length,
      ArrowDown: words.length,
      Home: -column,
      End: words.length - 1 - column,
    };
    const move = moves[event.key];
    if (move !== undefined) focusOn(selected + move);
    else if (event.key === 'Enter' && cells[selected]?.decision === 'kept') onOpen();
    else return;
    event.preventDefault();
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: this is how a table says that arrow keys work in it
    <table ref={ref} className="cell-table" role="grid" aria-label="Parts by guide words" onKeyDown={onKeyDown}>
      <thead>
        <tr>
          <th scope="col">
            <span className="visually-hidden">Part</span>
          </th>
          {words.map((word) => (
            <th key={word} scope="col">
              {word}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([part, row], rowAt) => (
          <tr key={part}>
            <th scope="row">{part}</th>
            {row.map((cell, at) => {
              const { word, tone, icon: Icon } = lookOf(cell);
              const isSelected = rowAt * words.length + at === selected;
              return (
                <td key={cell.name}>
                  <button
                    type="button"
                    data-tone={tone}
                    data-decision={cell.decision}
                    tabIndex={isSelected ? 0 : -1}
                    aria-current={isSelected}
                    aria-label={`${part}, ${cell.word}: ${word}`}
                    title={cell.reason ?? cell.question}
                    onFocus={() => amend('draft', { cell: cell.name })}
                  >
                    <Icon />
                    {cell.decision !== 'undecided' && word}
                  </button>
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
