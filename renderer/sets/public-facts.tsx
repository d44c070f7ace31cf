import type { PublicFacts } from '../../main/custody/manifest.ts';
import type { Field } from '../../main/traps/form.ts';
import { describeOracles } from '../tasks/oracle-terms.tsx';
import {
  Badge,
  BlockList,
  Columns,
  count,
  Details,
  Facts,
  Figures,
  plural,
  Section,
  Stack,
  Table,
  TextBlock,
} from '../ui/index.ts';
import { ItemCards, type ReadableItem } from './item-card.tsx';

const ORIGINS = { taught: 'Taught', grid: 'From the grid', control: 'Controls' };

export function allowedAnswers(field: Field): string {
  if (field.type === 'choice') return field.choices.join(', ');
  if (field.type === 'number') return `a number from ${field.min} to ${field.max}`;
  return field.type === 'boolean' ? 'true or false' : 'any text';
}

type Shown = Omit<PublicFacts, 'practice'> & { practice: ReadableItem[] };

const counted = (value: number, one: string, many = `${one}s`) => ({ [value === 1 ? one : many]: count(value) });

export const SetFigures = ({ set }: { set: Shown }) => (
  <Figures
    figures={{
      ...counted(set.items, 'sealed item'),
      ...counted(set.families.length, 'family', 'families'),
      ...counted(set.pairs, 'pair'),
      ...counted(set.controls, 'control'),
      ...counted(set.practice.length, 'practice item'),
    }}
  />
);

const FamilyTable = ({ families }: Pick<Shown, 'families'>) => (
  <Table
    label="Families"
    rows={families}
    search={{ label: 'Find a family', text: ({ name }) => name }}
    columns={[
      { header: 'Family', cell: ({ name }) => name },
      families.some(({ origin }) => origin) && {
        header: 'Origin',
        cell: ({ origin }) => origin && <Badge>{ORIGINS[origin]}</Badge>,
      },
      { header: 'Items', numeric: true, cell: ({ items }) => count(items) },
    ]}
  />
);

const gridWords = ({ kept, dropped, undecided }: Shown['grid']) =>
  kept + dropped + undecided > 0 &&
  `The sealer's grid of ways to go wrong has ${plural(kept, 'cell')} kept, ${count(dropped)} dropped and ${count(undecided)} undecided.`;

function AnswerForm({ set }: { set: Shown }) {
  const onlyTasks = set.oracles?.tasks === set.items;
  return (
    <Section title={onlyTasks ? 'How work is judged' : 'Answer form'}>
      {!onlyTasks && (
        <Table
          label="Answer form"
          rows={set.form}
          columns={[
            { header: 'Field', width: '30%', cell: ({ name }) => <code>{name}</code> },
            {
              header: 'Takes',
              cell: (field) => (
                <>
                  {allowedAnswers(field)}
                  <div className="muted small">{field.description}</div>
                </>
              ),
            },
          ]}
        />
      )}
      <Facts
        facts={{
          Deferring: `A confidence under ${set.threshold} counts as handing the case to a person.`,
          Tasks: set.oracles && `${count(set.oracles.tasks)}, judged by oracles. ${describeOracles(set.oracles)}`,
          'Second attempt': set.secondAttempt
            ? 'A task that fails is tried once more, with the failure shown.'
            : undefined,
        }}
      />
    </Section>
  );
}

/** All that a sealed set tells anyone about its items. */
export function PublicFactsView({ set }: { set: Shown }) {
  return (
    <Stack>
      <Section title="Brief">
        {set.brief ? <TextBlock>{set.brief}</TextBlock> : <p className="muted">This set has no brief.</p>}
      </Section>
      <Columns min={340}>
        <Section title="Families" lead={gridWords(set.grid)}>
          <FamilyTable families={set.families} />
        </Section>
        <AnswerForm set={set} />
      </Columns>
      <Section
        title="Practice items"
        lead={
          set.practice.length > 0 ? 'Public, with their right handling. They are never scored.' : 'This set has none.'
        }
      >
        {set.practice.length > 0 && (
          <Details summary={`Show ${plural(set.practice.length, 'practice item')}`}>
            <ItemCards label="Practice items" items={set.practice} />
          </Details>
        )}
      </Section>
      {set.confounds.length > 0 && (
        <Section title="Confounds" lead="What the sealer says could make a score mislead.">
          <BlockList blocks={[{ type: 'list', items: set.confounds }]} />
        </Section>
      )}
    </Stack>
  );
}
