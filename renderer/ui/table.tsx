import { type ReactNode, useState } from 'react';
import { Button } from './buttons.tsx';
import { count } from './format.ts';

export interface Column<Row> {
  header: string;
  /** Keeps the header for screen readers only, as over a column of buttons. */
  hideHeader?: boolean;
  cell(row: Row, index: number): ReactNode;
  numeric?: boolean;
  width?: number | string;
}

interface TableProps<Row> {
  label: string;
  columns: (Column<Row> | false)[];
  rows: readonly Row[];
  /** A last row, set apart, such as the totals. */
  footer?: Row;
}

const ROWS_AT_A_TIME = 100;

/** For rows that are already here. For a list that an operation pages, use `PagedList`. */
export function Table<Row>({ label, columns: given, rows, footer }: TableProps<Row>) {
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  const columns = given.filter((column) => column !== false);
  const line = (row: Row, index: number) => (
    <tr key={index}>
      {columns.map(({ header, cell, numeric }) => (
        <td key={header} data-numeric={numeric}>
          {cell(row, index)}
        </td>
      ))}
    </tr>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls, and must do so by keyboard
    <div className="table-frame" tabIndex={0}>
      <table className="table" aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ header, hideHeader, numeric, width }) => (
              <th key={header} scope="col" data-numeric={numeric} style={{ width }}>
                <span className={hideHeader ? 'visually-hidden' : undefined}>{header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{rows.slice(0, shown).map(line)}</tbody>
        {footer !== undefined && <tfoot>{line(footer, rows.length)}</tfoot>}
      </table>
      {rows.length > shown && (
        <Button variant="quiet" onClick={() => setShown(shown * 3)}>
          Show more ({count(rows.length - shown)} left)
        </Button>
      )}
    </div>
  );
}
