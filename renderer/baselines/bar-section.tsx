import { PenLine } from 'lucide-react';
import { useState } from 'react';
import type { Bar } from '../../main/custody/results.ts';
import {
  Columns,
  count,
  Details,
  dateTime,
  Form,
  Loaded,
  NumberField,
  type Output,
  SaveFile,
  Section,
  slug,
  useAction,
  useOperation,
} from '../ui/index.ts';
import { BarFigures } from './bar-figures.tsx';

type Standing = Output<'showBar'>;

function BarForm({ standing: { commit, items, pairs, proposed, signed } }: { standing: Standing }) {
  const action = useAction('setBar');
  const [typed, setTyped] = useState<Partial<Bar>>();
  const bar: Partial<Bar> = typed ?? proposed?.bar ?? signed?.bar ?? {};
  const field = (name: keyof Bar) => ({
    name,
    min: 0,
    value: bar[name],
    onChange: (value?: number) => setTyped({ ...bar, [name]: value }),
  });
  return (
    <Form
      action={action}
      submit="Sign the bar"
      icon={PenLine}
      lacks={bar.handled === undefined && 'First give the fewest items.'}
      onSubmit={() => action.run({ set: commit, ...bar })}
    >
      <p className="prose">
        {proposed?.reason ?? 'Run a design as a baseline, and a bar is proposed from its counts. Or set your own.'}
      </p>
      <Columns min={180}>
        <NumberField label="Fewest items handled" hint={`Of ${count(items)}.`} {...field('handled')} />
        {pairs > 0 && <NumberField label="Fewest pairs" hint={`Of ${count(pairs)}. Optional.`} {...field('pairs')} />}
        <NumberField
          label="Most confidently wrong"
          hint="Voids count too. Optional."
          {...field('mostConfidentlyWrong')}
        />
      </Columns>
    </Form>
  );
}

function BarCard({ standing }: { standing: Standing }) {
  const { signed, commit, title, unsealed } = standing;
  if (!signed) {
    const lead = 'Sign it before the next design comes in. Later scorecards then say whether it was met.';
    return (
      !unsealed && (
        <Section title="The bar" lead={lead}>
          <BarForm standing={standing} />
        </Section>
      )
    );
  }
  return (
    <Section
      title="The bar"
      lead={`Signed on ${dateTime(signed.created)} as ledger entry ${signed.seq}. It holds for designs that come in after that.`}
    >
      <BarFigures bar={signed.bar} />
      <SaveFile
        key={signed.seq}
        operation="writeBar"
        input={{ set: commit }}
        name={`${slug(title)}.trapbar`}
        label="Save for designers…"
      >
        It holds the bar and the baselines' counts, and nothing of an item or of another designer's run.
      </SaveFile>
      {!unsealed && (
        <Details key={`after ${signed.seq}`} summary="Sign another bar">
          <BarForm standing={standing} />
        </Details>
      )}
    </Section>
  );
}

export const BarSection = ({ set }: { set: string }) => (
  <Loaded query={useOperation('showBar', { set })}>{(standing) => <BarCard standing={standing} />}</Loaded>
);
