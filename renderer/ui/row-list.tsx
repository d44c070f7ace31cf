import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useId, useRef } from 'react';
import { useRowsInView } from './rows-in-view.ts';

export interface ListProps<Row> {
  label: string;
  children(row: Row, index: number): ReactNode;
  /** The most that it grows to: pixels, or any CSS length. */
  height?: number | string;
  selected?: number;
  onSelect(row: Row, index: number): void;
}

interface RowListProps<Row> extends ListProps<Row> {
  view: ReturnType<typeof useRowsInView>;
  /** `undefined` for a row that has yet to arrive. */
  rowAt(index: number): Row | undefined;
  busy?: boolean;
}

/** The rows in view, one of them selected. Arrow keys move the selection. */
export function RowList<Row>(props: RowListProps<Row>) {
  const { rowAt, selected, onSelect, height = 440 } = props;
  const { frame, total, rowHeight, visible, track, onScroll, scrollTo } = props.view;
  const id = useId();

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
  const reachable = selected !== undefined && selected < total ? selected : undefined;
  const reveal = useEffectEvent(scrollTo);
  useEffect(() => void (reachable !== undefined && reveal(reachable)), [reachable]);

  function onKeyDown(event: KeyboardEvent) {
    const at = selected ?? -1;
    const moves = { ArrowDown: at + 1, ArrowUp: at - 1, PageDown: at + 10, PageUp: at - 10, Home: 0, End: total };
    if (!(event.key in moves)) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(total - 1, moves[event.key as keyof typeof moves]));
    scrollTo(index);
    choose(index);
  }

  return (
    <div
      ref={frame}
      className="virtual-list"
      style={{ maxHeight: height }}
      role="listbox"
      tabIndex={0}
      aria-label={props.label}
      aria-busy={props.busy}
      aria-activedescendant={visible.some(({ index }) => index === selected) ? `${id}-${selected}` : undefined}
      onKeyDown={onKeyDown}
      onScroll={onScroll}
    >
      <div className="virtual-track" style={{ height: track }}>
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

/** For rows that are already here. For a list that an operation pages, use `PagedList`. */
export function List<Row>({ rows, rowHeight, ...list }: ListProps<Row> & { rows: readonly Row[]; rowHeight?: number }) {
  return <RowList {...list} view={useRowsInView(rows.length, rowHeight)} rowAt={(index) => rows[index]} />;
}

/** A row's text, over a line of smaller print. */
export const RowText = ({ note, title, children }: { note: ReactNode; title?: string; children: ReactNode }) => (
  <div className="row-text" title={title}>
    <div className="clip">{children}</div>
    <div className="clip muted small">{note}</div>
  </div>
);
