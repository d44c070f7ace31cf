import { useEffect, useEffectEvent, useState } from 'react';
import { type ReadableItem, RightHandling } from '../sets/item-card.tsx';
import { ItemInput, partsOf } from '../sets/item-input.tsx';
import { marked } from '../sets/marked.tsx';
import { PublicFactsView, SetFigures } from '../sets/public-facts.tsx';
import { CommitPlate } from '../sets/terms.tsx';
import { ActionStatus, Button, Card, Columns, Section, SelectField, Stack, useAction } from '../ui/index.ts';
import { Onward } from './onward.tsx';
import { advance, type Walked } from './walk-state.ts';

function Preparing() {
  const write = useAction('exampleWrite', { refetch: false });
  const prepare = async () => advance({ written: await write.run({}) });
  const begin = useEffectEvent(prepare);
  useEffect(() => void begin(), []);
  return (
    <Card>
      <p className="prose">
        The walk makes throwaway vaults for a sealer, a designer and two reviewers, and leaves yours alone. Their keys
        are made as slowly as real ones, so this takes a few seconds.
      </p>
      <ActionStatus action={write} />
      {write.failure && (
        <div>
          <Button onClick={prepare}>Start again</Button>
        </div>
      )}
    </Card>
  );
}

/** The halves of each pair stand side by side, with what differs marked. */
function Traps({ items }: { items: ReadableItem[] }) {
  return [...Map.groupBy(items, ({ pair, id }) => pair ?? id)].map(([name, halves]) => (
    <Columns key={name}>
      {halves.map((half, at) => {
        const twin = new Map(partsOf((halves[1 - at] ?? half).input));
        return (
          <Stack key={half.id} gap="small">
            <ItemInput input={half.input} show={(text, part) => marked(text, twin.get(part) ?? '')} />
            <RightHandling item={half} />
          </Stack>
        );
      })}
    </Columns>
  ));
}

export function WriteStep({ written, set }: Walked) {
  const seal = useAction('exampleSeal', { refetch: false });
  const [chosen, setChosen] = useState<string>();
  if (!written) return <Preparing />;
  const families = written.preview.facts.families.map(({ name }) => name);
  const family = chosen ?? families[0] ?? '';
  async function sealIt() {
    const sealed = set ?? (await seal.run({}));
    if (sealed) advance({ set: sealed, step: 1 });
  }
  return (
    <>
      <Onward label="Seal the set" action={seal} onClick={sealIt}>
        Read a pair or two, then seal them. You keep the key, and two reviewers get a share of it each.
      </Onward>
      <Section
        title="The traps"
        actions={<SelectField label="Family" options={families} value={family} onChange={setChosen} />}
        lead="In a pair, one part of the report changes and the right handling flips with it, so a shortcut gets only one half."
      >
        <Traps items={written.items.filter((item) => item.family === family && !item.practice)} />
      </Section>
    </>
  );
}

export const SealStep = ({ set }: Walked) =>
  set && (
    <>
      <Onward label="Become the designer" onClick={() => advance({ step: 2 })}>
        Hand the file to a designer. What is below is all that they can learn of the items.
      </Onward>
      <Card>
        <CommitPlate commit={set.commit}>
          Change one letter of one item, and this hash would differ. Posted now, it proves later that the set came
          first.
        </CommitPlate>
        <SetFigures set={set} />
      </Card>
      <PublicFactsView set={set} />
    </>
  );
