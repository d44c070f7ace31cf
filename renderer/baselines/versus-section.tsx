import { useState } from 'react';
import { BlockList, Checkbox, Columns, Loaded, type Output, Section, SelectField, useOperation } from '../ui/index.ts';

type Survey = Output<'baselines'>;

const meanHandled = ({ counts: { total } }: Survey['designs'][number]) => total.handled / total.items;

/** It opens on the newest run against the best of those listed before it. */
export function VersusSection({ survey: { commit, designs, otherSets } }: { survey: Survey }) {
  const [chosen, setChosen] = useState<{ first?: string; second?: string }>({});
  const [pooled, setPooled] = useState(false);
  const [best] = designs.slice(0, -1).sort((a, b) => meanHandled(b) - meanHandled(a));
  const { first = designs.at(-1)?.run ?? '', second = best?.run ?? '' } = chosen;
  const shared = otherSets.filter((set) =>
    [first, second].every((run) => set.designs.some((each) => each.run === run)),
  );
  const also = pooled ? shared.map((set) => set.commit) : [];
  const query = useOperation('versus', { set: commit, first, second, also }, { keepPrevious: true });
  const options = designs.map(({ run, label }) => ({ value: run, label }));
  return (
    <Section title="Compare two designs" lead="A paired exact test: both designs met the same items.">
      <Columns min={220}>
        <SelectField
          label="Design"
          options={options}
          value={first}
          onChange={(run) => setChosen({ first: run, second: run === second ? first : second })}
        />
        <SelectField
          label="Against"
          options={options}
          value={second}
          onChange={(run) => setChosen({ second: run, first: run === first ? second : first })}
        />
      </Columns>
      {shared.length > 0 && (
        <Checkbox
          label={`Pool their runs on ${shared.map(({ title }) => `"${title}"`).join(', ')}`}
          value={pooled}
          onChange={setPooled}
        />
      )}
      <Loaded query={query}>{({ blocks }) => <BlockList blocks={blocks} />}</Loaded>
    </Section>
  );
}
