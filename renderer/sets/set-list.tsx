import type { ReactNode } from 'react';
import { Card, CommitHash, count, dateTime, Link, type Output, Table } from '../ui/index.ts';

export type ListedSet = Output<'listSets'>['sets'][number];

interface SetListProps {
  sets: ListedSet[];
  standing(set: ListedSet): ReactNode;
  onOpen(commit: string): void;
}

export const SetList = ({ sets, standing, onOpen }: SetListProps) => (
  <Card>
    <Table
      label="Sets"
      rows={sets.toSorted((a, b) => b.created.localeCompare(a.created))}
      columns={[
        { header: 'Set', cell: ({ title, commit }) => <Link onClick={() => onOpen(commit)}>{title}</Link> },
        { header: 'Commit hash', cell: ({ commit }) => <CommitHash short hash={commit} /> },
        { header: 'Items', numeric: true, cell: ({ items }) => count(items) },
        { header: 'Sealed', cell: ({ created }) => dateTime(created) },
        { header: 'Standing', cell: standing },
      ]}
    />
  </Card>
);
