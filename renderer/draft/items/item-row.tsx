import { CircleX, Square, SquareCheckBig } from 'lucide-react';
import { type Output, RowText } from '../../ui/index.ts';

type Row = Output<'listItems'>['items'][number];

export function ItemRow({ row, marked, onMark }: { row: Row; marked: boolean; onMark?(): void }) {
  const Mark = marked ? SquareCheckBig : Square;
  const role = row.practice ? 'practice' : row.control ? 'control' : (row.half ?? row.kind);
  const note = (
    <>
      {role && <strong className="row-role">{role} </strong>}
      {row.handling || 'no handling yet'}
    </>
  );
  return (
    <>
      {onMark && <Mark className="row-mark" data-marked={marked} onClick={onMark} />}
      {marked && <span className="visually-hidden">Marked: </span>}
      <RowText title={`${row.id}\n${row.handling}`} note={note}>
        {row.excerpt || <em className="muted">No input yet</em>}
      </RowText>
      {row.blocked && <CircleX className="row-fault" role="img" aria-label="Blocks a seal" />}
    </>
  );
}
