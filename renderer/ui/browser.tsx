import { type ReactNode, useState } from 'react';
import { type Input, type OperationName, useOperation } from './operations.ts';
import { PagedList, type PagedListProps } from './paged-list.tsx';

type BrowserProps<Name extends OperationName, Row> = Omit<PagedListProps<Name, Row>, 'selected' | 'onSelect'> & {
  detail(row: Row): ReactNode;
};

/** A paged list, with the whole of its selected row beneath. A new input selects the first row again. */
export function Browser<Name extends OperationName, Row>({ detail, ...list }: BrowserProps<Name, Row>) {
  const query = JSON.stringify(list.input);
  const [choice, choose] = useState({ query, index: 0 });
  const selected = choice.query === query ? choice.index : 0;
  const one = { ...list.input, offset: selected, limit: 1 } as Input<Name>;
  const { data } = useOperation(list.operation, one, { keepPrevious: true });
  const row = data === undefined ? undefined : list.page(data).rows[0];
  return (
    <>
      <PagedList height={242} {...list} selected={selected} onSelect={(_, index) => choose({ query, index })} />
      {row !== undefined && detail(row)}
    </>
  );
}
