import { CircleX, Square, SquareCheckBig } from 'lucide-react';
import type { Output } from '../../ui/index.ts';

type Row = Output<'listItems'>['items'][number];

export function ItemRow({ row, marked, onMark }: { row: Row; marked: boolean; onMark?(): void }) {
  const Mark = marked ? SquareCheckBig : Square;
  const role = row.practice ? 'practice' : row.control ? 'control' : (row.half ?? row.kind);
  return (
    <>
      {onMark && <Mark className="row-mark" data-marked={marked} onClick={onMark} />}
      {marked && <span className="visually-hidden">Marked: </span>}
      <div className="row-text" title={`${row.id}\n${row.handling}`}>
        <div className="clip">{row.excerpt || <em className="muted">No input yet</em>}</div>
        <div className="clip muted small">
          {role && <strong className="row-role">{role} </strong>}
          {row.handling || 'no handling yet'}
        </div>
      </div>
      {row.blocked && <CircleX className="row-fault" role="img" aria-label="Blocks a seal" />}
    </>
  );
}
