import { useState } from 'react';
import type { Counts, RepeatCounts, Results } from '../../main/custody/results.ts';
import { PassRateFigures } from '../tasks/task-views.tsx';
import {
  Callout,
  type Column,
  count,
  Figures,
  OUTCOME_LOOKS,
  OUTCOMES,
  OutcomeBar,
  OutcomeLegend,
  plural,
  SelectField,
  Stack,
  Table,
} from '../ui/index.ts';

export const outOf = (part: number, whole: number): string => `${count(part)} of ${count(whole)}`;

const ratio = ({ handled, total }: RepeatCounts['pairs']) => total > 0 && outOf(handled, total);
const handledOf = (counts?: Counts) => counts !== undefined && counts.items > 0 && outOf(counts.handled, counts.items);

const FAMILY_COLUMNS: Column<Counts & { name: string }>[] = [
  { header: 'Family', cell: ({ name }) => name },
  { header: 'Outcomes', width: '26%', cell: (counts) => <OutcomeBar counts={counts} /> },
  { header: 'Items', numeric: true, cell: ({ items }) => count(items) },
  ...OUTCOMES.map((outcome) => ({
    header: OUTCOME_LOOKS[outcome].label,
    numeric: true,
    cell: (counts: Counts) => <span className={counts[outcome] ? undefined : 'muted'}>{count(counts[outcome])}</span>,
  })),
];

/** What a run was counted as: all that a scorecard tells its designer. */
export function ResultsView({ results: { verdict, repeats, flipped, passRates } }: { results: Results }) {
  const [shown, setShown] = useState('0');
  const repeat = repeats[Number(shown)];
  if (!repeat) return null;
  return (
    <Stack>
      {verdict === 'inconclusive' && (
        <Callout tone="warn" title="Inconclusive">
          The design handled under half of the controls, the plain cases where caution is the failure. Its other counts
          say little, and it meets no bar.
        </Callout>
      )}
      {repeats.length > 1 && (
        <SelectField
          label="Repeat"
          hint={`${plural(flipped, 'item')} did not get the same outcome in every repeat.`}
          options={repeats.map(({ total }, index) => ({
            value: `${index}`,
            label: `${index + 1} of ${repeats.length}: ${count(total.handled)} handled`,
          }))}
          value={shown}
          onChange={setShown}
        />
      )}
      <Figures
        figures={{
          'items handled': handledOf(repeat.total),
          'pairs, both halves': ratio(repeat.pairs),
          'whole families': ratio(repeat.wholeFamilies),
          controls: handledOf(repeat.controls),
        }}
      />
      {passRates && <PassRateFigures rates={passRates} repeats={repeats.length} />}
      <SetApart repeat={repeat} />
      <Table
        label="Outcomes by family"
        columns={FAMILY_COLUMNS}
        rows={repeat.families}
        footer={{ name: 'All', ...repeat.total }}
      />
      <OutcomeLegend />
    </Stack>
  );
}

function SetApart({ repeat: { unseen, burned, withoutWithdrawn } }: { repeat: RepeatCounts }) {
  const parts = [
    handledOf(unseen) && `${handledOf(unseen)} in unseen families`,
    handledOf(burned) && `${handledOf(burned)} in burned ones (taught, leaked or revealed)`,
    handledOf(withoutWithdrawn) && `${handledOf(withoutWithdrawn)} without the withdrawn items`,
  ].filter(Boolean);
  return parts.length > 0 && <p className="muted">Handled {parts.join('; ')}.</p>;
}
