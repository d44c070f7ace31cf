import { type ReactNode, useState } from 'react';
import { Button } from './buttons.tsx';
import { TextField } from './fields.tsx';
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
  /** Gives a long table a search field, which looks in this text of each row. */
  search?: { label: string; text(row: Row): string };
}

const ROWS_AT_A_TIME = 100;
/** With more rows a table scrolls by itself, under its header, so that what follows it stays in reach. */
const LONG = 40;

/** For rows that are already here. For a list that an operation pages, use `PagedList`. */
export function Table<Row>({ label, columns: given, rows: all, footer, search }: TableProps<Row>) {
  const [sought, setSought] = useState('');
  const isLong = all.length > LONG;
  const wanted = sought.trim().toLowerCase();
  const rows = isLong && search && wanted ? all.filter((row) => search.text(row).toLowerCase().includes(wanted)) : all;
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
    <div className="stack" data-gap="small">
      {isLong && search && (
        <div className="measure">
          <TextField
            label={search.label}
            hideLabel
            type="search"
            placeholder={search.label}
            value={sought}
            onChange={setSought}
          />
        </div>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a large table scrolls, and must do so by keyboard */}
      <div className="table-frame" data-long={isLong} tabIndex={0}>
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
      </div>
      {isLong && (
        <div className="row small" data-spread>
          <span className="muted" aria-live="polite">
            {rows.length === 0
              ? 'No row matches.'
              : `Showing ${count(Math.min(shown, rows.length))} of ${count(rows.length)}`}
          </span>
          {rows.length > shown && (
            <Button small onClick={() => setShown(shown * 3)}>
              Show more
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
