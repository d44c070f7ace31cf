import type { countCells, GridCell } from '../../traps/grid.ts';
import { bold, dim, good, type Lines, line, table } from '../terminal.ts';

export function coverageWords({ kept, dropped, undecided }: ReturnType<typeof countCells>): string {
  const cells = kept + dropped + undecided;
  return cells === 0 ? 'no parts' : `${kept + dropped} of ${cells} cells decided, ${kept} kept`;
}

const MARKS = { kept: good('kept'), dropped: dim('dropped'), undecided: '?' };

export function gridTable(cells: GridCell[]): Lines {
  const rows = [...Map.groupBy(cells, ({ part }) => part)];
  return table(
    ['', ...(rows[0]?.[1] ?? []).map(({ word }) => word)],
    rows.map(([part, row]) => [part, ...row.map(({ decision }) => MARKS[decision])]),
  );
}

export const cellLines = ({ name, question, decision, reason }: GridCell): Lines => [
  line(bold(name), '  ', question),
  decision !== 'undecided' && line('  ', MARKS[decision], reason ? `: ${reason}` : ''),
];
