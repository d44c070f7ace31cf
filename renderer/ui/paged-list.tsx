import { useQueries } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { FailureNotice } from './notices.tsx';
import { type Input, type OperationName, type Output, readOptions, useOperation } from './operations.ts';
import { type ListProps, RowList } from './row-list.tsx';
import { useRowsInView } from './rows-in-view.ts';

const PAGE = 100;

export interface PagedListProps<Name extends OperationName, Row> extends ListProps<Row> {
  /** An operation that takes `offset` and `limit`. */
  operation: Name;
  input: Omit<Input<Name>, 'offset' | 'limit'>;
  page(output: Output<Name>): { total: number; rows: readonly Row[] };
  rowHeight?: number;
  /** Shown in place of a list with no rows. */
  empty?: ReactNode;
}

/** A list of any length: only the rows in view are fetched and drawn. */
export function PagedList<Name extends OperationName, Row>(props: PagedListProps<Name, Row>) {
  const { operation, input, page, rowHeight, empty, ...list } = props;
  const inputFor = (number: number) => ({ ...input, offset: number * PAGE, limit: PAGE }) as Input<Name>;
  const first = useOperation(operation, inputFor(0), { keepPrevious: true });
  const total = first.data === undefined ? 0 : page(first.data).total;
  const view = useRowsInView(total, rowHeight);
  const later = [...new Set(view.visible.map(({ index }) => Math.floor(index / PAGE)))].filter((number) => number > 0);
  const pages = useQueries({ queries: later.map((number) => readOptions(operation, inputFor(number))) });

  function rowAt(index: number): Row | undefined {
    const output = index < PAGE ? first.data : pages[later.indexOf(Math.floor(index / PAGE))]?.data;
    return output === undefined ? undefined : page(output as Output<Name>).rows[index % PAGE];
  }

  if (first.error) return <FailureNotice failure={first.error} />;
  if (first.data !== undefined && total === 0) return empty;
  return <RowList {...list} view={view} rowAt={rowAt} busy={first.data === undefined} />;
}
