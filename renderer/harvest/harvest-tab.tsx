import { Pickaxe } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CandidateStatus } from '../../main/traps/harvest/candidates.ts';
import { useDesk } from '../draft/desk.ts';
import type { DraftTabProps } from '../draft/tabs.ts';
import {
  Button,
  Callout,
  capitalise,
  count,
  EmptyState,
  Loaded,
  type Output,
  PagedList,
  plural,
  RowText,
  SelectField,
  Stack,
  useDroppedFile,
  useOperation,
} from '../ui/index.ts';
import { CandidateEditor } from './candidate-editor.tsx';
import { DIFFS, HarvestDialog } from './harvest-dialog.tsx';
import { StatusBadge } from './status-badge.tsx';
import './harvest.css';

function Yield({ added, candidates, comments, files, passedOver, notes }: Output<'harvest'>) {
  const held = candidates.length - added;
  return (
    <Callout
      tone={added > 0 && notes.length === 0 ? 'good' : 'info'}
      title={`Added ${plural(added, 'candidate')}, from ${plural(comments, 'new comment')} in ${plural(files, 'file')}.`}
    >
      {[
        held > 0 && `${plural(held, 'was', 'were')} there already.`,
        passedOver > 0 && `${plural(passedOver, 'comment gives', 'comments give')} no reason.`,
        ...notes,
      ]
        .filter(Boolean)
        .join(' ')}
    </Callout>
  );
}

function Bench({
  draft,
  listing,
  children,
}: {
  draft: string;
  listing: Output<'listCandidates'>;
  children: ReactNode;
}) {
  const [filter, setFilter] = useState<CandidateStatus | 'all'>('all');
  // The candidate stays open when a change of status takes it out of the list.
  const [id, setId] = useState(1);
  const status = filter === 'all' ? undefined : filter;
  const position = useOperation('listCandidates', { draft, status, limit: 1, find: id }, { keepPrevious: true }).data
    ?.found;
  const options = listing.counts.map((each) => ({
    value: each.status,
    label: `${capitalise(each.status)} (${count(each.count)})`,
  }));
  return (
    <div className="bench harvest-bench">
      <Stack gap="small">
        <SelectField
          label="Status"
          hideLabel
          value={filter}
          onChange={(next) => setFilter(next)}
          options={[{ value: 'all', label: `All (${count(listing.total)})` }, ...options]}
        />
        <PagedList
          label="Candidates"
          operation="listCandidates"
          input={{ draft, status }}
          page={({ total, candidates }) => ({ total, rows: candidates })}
          rowHeight={52}
          height="var(--list-height)"
          selected={position}
          onSelect={(candidate) => setId(candidate.id)}
          empty={<p className="muted">None has this status.</p>}
        >
          {(candidate) => (
            <>
              <RowText note={candidate.source}>{candidate.comment}</RowText>
              <StatusBadge status={candidate.status} />
            </>
          )}
        </PagedList>
        {children}
      </Stack>
      <Loaded query={useOperation('getCandidate', { draft, id })}>
        {(candidate) => <CandidateEditor key={id} {...{ draft, candidate }} sealed={listing.sealed} />}
      </Loaded>
    </div>
  );
}

export default function HarvestTab({ draft }: DraftTabProps) {
  const { readOnly } = useDesk();
  const [diff, setDiff] = useState<string>();
  useDroppedFile(readOnly ? [] : DIFFS, setDiff);
  const [done, setDone] = useState<Output<'harvest'>>();
  const start = (label: string, variant?: 'primary') => (
    <Button variant={variant} icon={Pickaxe} onClick={() => setDiff('')}>
      {label}
    </Button>
  );
  return (
    <>
      {done && <Yield {...done} />}
      <Loaded query={useOperation('listCandidates', { draft, limit: 1 })}>
        {(listing) =>
          listing.total > 0 ? (
            <Bench {...{ draft, listing }}>{!listing.sealed && start('Harvest more…')}</Bench>
          ) : (
            <EmptyState
              icon={Pickaxe}
              title="No candidates"
              actions={!listing.sealed && start('Harvest a change…', 'primary')}
            >
              A comment that explains why the obvious way was not taken marks a trap. Give a reviewed diff or a git
              range, and its comments of that kind are listed here, to be turned into tasks.
            </EmptyState>
          )
        }
      </Loaded>
      {diff !== undefined && (
        <HarvestDialog key={diff} {...{ draft, diff }} onDone={setDone} onClose={() => setDiff(undefined)} />
      )}
    </>
  );
}
