import { Badge, Row, Table } from '../ui/index.ts';
import type { Preview } from './choices.ts';

type Outline = Preview['items'][number];

const parts = (item: Outline) =>
  item.parts.map(({ name, text }) => (
    <span key={name} className="import-text">
      {name && <span className="muted">{name}: </span>}
      {text}
    </span>
  ));

const family = ({ family, paired, control, practice }: Outline) => (
  <Row>
    {family}
    {paired && <Badge>Paired</Badge>}
    {control && <Badge tone="info">Control</Badge>}
    {practice && <Badge tone="warn">Public</Badge>}
  </Row>
);

export const FirstItems = ({ items }: { items: Outline[] }) => (
  <Table
    label="First items"
    rows={items}
    columns={[
      { header: 'Line', width: 56, numeric: true, cell: ({ line }) => line },
      { header: 'A design is given', cell: parts },
      {
        header: 'Right handling',
        width: '25%',
        cell: ({ handling }) => <span className="import-text">{handling}</span>,
      },
      { header: 'Family', width: '22%', cell: family },
    ]}
  />
);
