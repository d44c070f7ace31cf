import type { Counts } from '../../main/custody/results.ts';
import type { DesignCounts } from '../../main/study/baselines/entrants.ts';
import { perRepeat } from '../sets/counts.ts';
import { Badge, type Column, capitalise, count, OutcomeBar, OutcomeLegend, Section, Table } from '../ui/index.ts';
import { distinctName } from './distinct.ts';
import './baselines.css';

type Shown = Pick<DesignCounts, 'label' | 'counts' | 'handledByRepeat'>;

const meanOf = (total: number, { handledByRepeat }: Shown) => count(perRepeat(total, handledByRepeat.length));

const MatrixCell = ({ design, counts }: { design: Shown; counts?: Counts }) =>
  counts && (
    <div className="matrix-cell">
      <OutcomeBar counts={counts} />
      <span>{meanOf(counts.handled, design)}</span>
    </div>
  );

interface MatrixProps {
  title: string;
  designs: Shown[];
  /** The cause, by family. */
  burned?: Map<string, string | undefined>;
}

/** Families down, designs across. A row is a family's place in the counts; the last is their total. */
export function FamilyMatrix({ title, designs, burned }: MatrixProps) {
  const [first] = designs;
  if (!first) return null;
  const { families } = first.counts;
  const countsAt = ({ counts }: Shown, at: number) => counts.families[at] ?? counts.total;
  const nameAt = (at: number) => {
    const name = families[at]?.name;
    const cause = name !== undefined && burned?.get(name);
    return (
      <>
        {name ?? 'All'} {cause && cause !== 'unsealed' && <Badge tone="wax">{capitalise(cause)}</Badge>}
      </>
    );
  };
  const labels = designs.map(({ label }) => label);
  const columns: Column<number>[] = designs.map((design, place) => ({
    header: distinctName(labels, place),
    width: `${62 / designs.length}%`,
    cell: (at) => <MatrixCell design={design} counts={countsAt(design, at)} />,
  }));
  return (
    <Section
      title={title}
      lead="Each bar shows every attempt. Beside it stand the items handled, as a mean over the repeats."
    >
      <Table
        label="Outcomes by family and design"
        rows={[...families.keys()]}
        footer={families.length}
        search={{ label: 'Find a family', text: (at) => families[at]?.name ?? '' }}
        columns={[
          { header: 'Family', cell: nameAt },
          { header: 'Items', numeric: true, cell: (at) => meanOf(countsAt(first, at).items, first) },
          ...columns,
        ]}
      />
      <OutcomeLegend />
    </Section>
  );
}
