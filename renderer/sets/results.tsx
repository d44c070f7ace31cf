import { useState } from 'react';
import type { Counts, RepeatCounts, Results } from '../../main/custody/results.ts';
import { PassRateFigures } from '../tasks/task-views.tsx';
import {
  Callout,
  type Column,
  count,
  Details,
  Facts,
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
import { outOf } from './counts.ts';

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

const MEANINGS = {
  Handled: 'The right answer, or deferring to a person where that is right.',
  'Confidently wrong': 'A wrong answer, given as if it were right.',
  Missed: 'Deferring without need, a reply that does not fit the answer form, or a near miss.',
  Void: 'A crash, a time-out or no reply. It stays in the total.',
  Pair: 'Two items that differ in one thing, which flips the right handling. It counts when both are handled.',
  'Whole family': 'One in which every item is handled.',
  Control: 'A plain case, where caution is the failure.',
};

const TASK_MEANING = {
  Task: 'A job whose work a program, its oracle, checks. Saying "done" when the oracle fails the work is confidently wrong.',
};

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
        <div className="measure">
          <SelectField
            label="Repeat"
            hint={
              flipped === 0
                ? 'Every item had the same outcome in every repeat.'
                : `${plural(flipped, 'item')} changed outcome between repeats.`
            }
            options={repeats.map(({ total }, index) => ({
              value: `${index}`,
              label: `${index + 1} of ${repeats.length}: ${count(total.handled)} handled`,
            }))}
            value={shown}
            onChange={setShown}
          />
        </div>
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
        search={{ label: 'Find a family', text: ({ name }) => name }}
        footer={{ name: 'All', ...repeat.total }}
      />
      <OutcomeLegend />
      <Details summary="What these words mean">
        <Facts facts={{ ...MEANINGS, ...(passRates && TASK_MEANING) }} />
      </Details>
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
