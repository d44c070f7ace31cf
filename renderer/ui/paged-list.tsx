import { useQueries } from '@tanstack/react-query';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from 'react';
import { FailureNotice } from './notices.tsx';
import { type Input, type OperationName, type Output, readOptions, useOperation } from './operations.ts';

const PAGE = 100;

export interface PagedListProps<Name extends OperationName, Row> {
  label: string;
  /** An operation that takes `offset` and `limit`. */
  operation: Name;
  input: Omit<Input<Name>, 'offset' | 'limit'>;
  page(output: Output<Name>): { total: number; rows: readonly Row[] };
  children(row: Row, index: number): ReactNode;
  rowHeight?: number;
  /** The most that it grows to: pixels, or any CSS length. */
  height?: number | string;
  selected?: number;
  onSelect(row: Row, index: number): void;
  /** Shown in place of a list with no rows. */
  empty?: ReactNode;
}

/** A list of any length: only the rows in view are fetched and drawn. Arrow keys move the selection. */
export function PagedList<Name extends OperationName, Row>(props: PagedListProps<Name, Row>) {
  const { operation, input, page, selected, onSelect, rowHeight = 40, height = 440 } = props;
  const id = useId();
  const frame = useRef<HTMLDivElement>(null);
  const inputFor = (number: number) => ({ ...input, offset: number * PAGE, limit: PAGE }) as Input<Name>;
  const first = useOperation(operation, inputFor(0), { keepPrevious: true });
  const total = first.data === undefined ? 0 : page(first.data).total;
  const virtual = useVirtualizer({
    count: total,
    getScrollElement: () => frame.current,
    estimateSize: () => rowHeight,
    overscan: 12,
  });
  const visible = virtual.getVirtualItems();
  const later = [...new Set(visible.map(({ index }) => Math.floor(index / PAGE)))].filter((number) => number > 0);
  const pages = useQueries({ queries: later.map((number) => readOptions(operation, inputFor(number))) });

  function rowAt(index: number): Row | undefined {
    const output = index < PAGE ? first.data : pages[later.indexOf(Math.floor(index / PAGE))]?.data;
    return output === undefined ? undefined : page(output as Output<Name>).rows[index % PAGE];
  }

  // A key can ask for a row whose page has yet to arrive.
  const wanted = useRef<number>(undefined);
  function choose(index: number) {
    const row = rowAt(index);
    wanted.current = row === undefined ? index : undefined;
    if (row !== undefined) onSelect(row, index);
  }
  useEffect(() => {
    if (wanted.current !== undefined) choose(wanted.current);
  });
  useEffect(() => {
    if (selected !== undefined) virtual.scrollToIndex(selected);
  }, [selected, virtual]);

  function onKeyDown(event: KeyboardEvent) {
    const at = selected ?? -1;
    const moves = { ArrowDown: at + 1, ArrowUp: at - 1, PageDown: at + 10, PageUp: at - 10, Home: 0, End: total };
    if (!(event.key in moves)) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(total - 1, moves[event.key as keyof typeof moves]));
    virtual.scrollToIndex(index);
    choose(index);
  }

  if (first.error) return <FailureNotice failure={first.error} />;
  if (first.data !== undefined && total === 0) return props.empty;
  return (
    <div
      ref={frame}
      className="virtual-list"
      style={{ maxHeight: height }}
      role="listbox"
      tabIndex={0}
      aria-label={props.label}
      aria-busy={first.data === undefined}
      aria-activedescendant={visible.some(({ index }) => index === selected) ? `${id}-${selected}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: virtual.getTotalSize() }}>
        {visible.map(({ index, start }) => {
          const row = rowAt(index);
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys
            <div
              key={index}
              id={`${id}-${index}`}
              className="virtual-row"
              style={{ height: rowHeight, translate: `0 ${start}px` }}
              role="option"
              aria-selected={index === selected}
              aria-posinset={index + 1}
              aria-setsize={total}
              onClick={() => choose(index)}
            >
              {row === undefined ? <span className="muted">…</span> : props.children(row, index)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
