import { useState } from 'react';
import type { ItemRow } from '../../main/audit/item-rows.ts';
import type { Summary } from '../../main/audit/summary.ts';
import type { Outcome } from '../../main/traps/evidence.ts';
import { Answer, ItemCard, ItemLine } from '../sets/item-card.tsx';
import {
  Browser,
  Callout,
  Card,
  Columns,
  type Input,
  OUTCOME_LOOKS,
  OUTCOMES,
  plural,
  SelectField,
  TextField,
  useOperation,
} from '../ui/index.ts';

type Only = NonNullable<Input<'openedItems'>['only']> | '';

const ONLY: { value: Only; label: string }[] = [
  { value: '', label: 'All items' },
  { value: 'differing', label: 'Where designs differ' },
  ...OUTCOMES.map((value) => ({ value, label: `Where one is ${OUTCOME_LOOKS[value].label.toLowerCase()}` })),
];

function Mark({ outcome, by }: { outcome: Outcome; by: string }) {
  const { tone, label, icon: Icon } = OUTCOME_LOOKS[outcome];
  return (
    <span className="outcome-mark" data-tone={tone} role="img" aria-label={`${by}: ${label}`} title={`${by}: ${label}`}>
      <Icon />
    </span>
  );
}

function Detail({ row, runs }: { row: ItemRow; runs: Summary['runs'] }) {
  return (
    <ItemCard item={row.item}>
      {row.withdrawn !== undefined && (
        <Callout tone="warn" title="Withdrawn">
          {row.withdrawn}
        </Callout>
      )}
      {runs.flatMap(({ run, design }, at) =>
        row.attempts[at]?.map((attempt, repeat, { length }) => {
          const by = length > 1 ? `${design}, repeat ${repeat + 1}` : design;
          return <Answer key={run + by} by={by} attempt={attempt} />;
        }),
      )}
    </ItemCard>
  );
}

/** Every item with each design's outcome, and beneath, the chosen item's answers beside its right handling. */
export function ItemsByDesigns({
  summary: { commit, set, runs },
  operation,
}: {
  summary: Summary;
  operation: 'openedItems' | 'exampleItems';
}) {
  const [family, setFamily] = useState('');
  const [only, setOnly] = useState<Only>('');
  const [search, setSearch] = useState('');
  const filter = { set: commit, family: family || undefined, only: only || undefined, search };
  // The first rows show at once, and the full count follows.
  const counted = useOperation(operation, { ...filter, limit: 1 }).data?.total;
  return (
    <Card>
      <Columns min={170}>
        <TextField
          label="Search the items"
          hideLabel
          type="search"
          placeholder="Search the items"
          value={search}
          onChange={setSearch}
        />
        <SelectField
          label="Family"
          hideLabel
          options={[{ value: '', label: 'All families' }, ...set.families.map(({ name }) => name)]}
          value={family}
          onChange={setFamily}
        />
        <SelectField label="Outcomes" hideLabel options={ONLY} value={only} onChange={setOnly} />
      </Columns>
      <div className="matrix-heading" aria-hidden="true">
        <span className="item-id">{counted === undefined ? 'Items' : plural(counted, 'item')}</span>
        <span className="item-family">Family</span>
        <span className="item-glimpse">Input</span>
        <span className="matrix-cells">
          {runs.map(({ run, design }) => (
            <span key={run} className="clip" title={design}>
              {design}
            </span>
          ))}
        </span>
      </div>
      <Browser
        label="Items by designs"
        operation={operation}
        input={{ ...filter, hasty: true }}
        page={({ total, rows }) => ({ total: counted ?? total, rows })}
        rowHeight={34}
        height={206}
        empty={<p className="muted">No item fits these filters.</p>}
        detail={(row) => <Detail row={row} runs={runs} />}
      >
        {({ item, attempts }) => (
          <>
            <ItemLine item={item} />
            <span className="matrix-cells">
              {runs.map(({ run, design }, at) => (
                <span key={run} className="marks">
                  {[...new Set(attempts[at]?.map(({ outcome }) => outcome))].map((outcome) => (
                    <Mark key={outcome} outcome={outcome} by={design} />
                  ))}
                </span>
              ))}
            </span>
          </>
        )}
      </Browser>
    </Card>
  );
}
