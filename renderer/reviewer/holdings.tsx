import { Check, FilePlus } from 'lucide-react';
import { go } from '../shell/navigation.ts';
import {
  ActionStatus,
  Badge,
  Button,
  Checklist,
  type ChecklistLine,
  dateTime,
  dialogFor,
  type Output,
  Person,
  plural,
  Section,
  Table,
  useAction,
  useDroppedFiles,
} from '../ui/index.ts';

export type Day = Output<'testDay'>;

const HOLDINGS = ['traprecord', 'trapshare', 'trapset', 'scorecard'];

export const chooseHoldings = (): Promise<string[]> =>
  window.trapseal.chooseFiles(dialogFor('Add files for test day', HOLDINGS));

function holdingLines({ set, opened, kept, record, scorecards, beforeOpeningDate }: Day): ChecklistLine[] {
  const held = (has: boolean, missing: ChecklistLine['state']) =>
    ({ state: has ? 'passed' : missing, word: has ? 'In hand' : 'None yet' }) as const;
  const lines: ChecklistLine[] = [
    {
      ...held(kept || record !== undefined, 'warning'),
      title: "The keeper's record",
      reason: record
        ? `${plural(record.entries, 'ledger entry', 'ledger entries')}, up to ${dateTime(record.created)}.`
        : kept
          ? 'You keep the ledger yourself.'
          : `Ask ${set.keeper.name} for it. Without it you get the items, but no run can be checked.`,
    },
    {
      ...held(scorecards > 0, 'skipped'),
      title: "Designers' scorecards",
      reason:
        scorecards > 0
          ? `${plural(scorecards, 'scorecard')} to hold the ledger against.`
          : 'Optional. They prove that the keeper left out no run.',
    },
  ];
  if (!set.opens || opened) return lines;
  return [
    ...lines,
    {
      state: beforeOpeningDate ? 'warning' : 'passed',
      word: beforeOpeningDate ? 'Not yet' : 'Reached',
      title: 'The opening date',
      reason: dateTime(set.opens),
    },
  ];
}

export function Holdings({ day }: { day: Day }) {
  const hold = useAction('hold');
  async function add(files: string[]) {
    const commit = files.length > 0 && (await hold.run({ files }))?.set.commit;
    if (commit && commit !== day.set.commit) go('opening', { set: commit });
  }
  useDroppedFiles(HOLDINGS, add);
  return (
    <Section
      title="What you hold"
      actions={
        <Button small icon={FilePlus} title="A record, shares or scorecards" onClick={() => chooseHoldings().then(add)}>
          Add files…
        </Button>
      }
    >
      <ActionStatus action={hold} />
      <Checklist label="What you hold" lines={holdingLines(day)} />
    </Section>
  );
}

function ShareState({ holder: { trust, inHand, released, early } }: { holder: Day['holders'][number] }) {
  if (!inHand) return <Badge>Not released to you</Badge>;
  return (
    <>
      <Badge tone="good" icon={Check}>
        {trust === 'you' ? 'Your own' : 'In hand'}
      </Badge>
      {released && (
        <div className="muted small">
          Released {dateTime(released)}
          {early && `, early: "${early}"`}
        </div>
      )}
    </>
  );
}

export const Shares = ({ day: { holders, sharesInHand, set } }: { day: Day }) => (
  <Section title="Shares of the key" lead={`You have ${sharesInHand} of the ${set.quorum} that it takes.`}>
    <Table
      label="Shares"
      rows={holders}
      columns={[
        { header: 'Reviewer', cell: (holder) => <Person person={holder} /> },
        { header: 'Share', cell: (holder) => <ShareState holder={holder} /> },
      ]}
    />
  </Section>
);
