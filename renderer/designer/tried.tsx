import { outOf, overRepeats } from '../sets/counts.ts';
import { Answer, ItemCards } from '../sets/item-card.tsx';
import { IsolationBadge } from '../sets/runs.tsx';
import { PassRateFigures } from '../tasks/task-views.tsx';
import { OutcomeBar, OutcomeLegend, type Output, Section } from '../ui/index.ts';

export function Tried({ tried, design = 'The design' }: { tried: Output<'tryDesign'>; design?: string }) {
  const counts = overRepeats(tried);
  const [first] = tried.attempts;
  const failsAlike = tried.attempts.every(
    ({ outcome, reason, stderr }) => outcome === 'void' && reason === first?.reason && stderr === first?.stderr,
  );
  return (
    <Section
      title={`${outOf(counts.handled, counts.items)} practice items handled`}
      actions={<IsolationBadge isolation={tried.isolation} />}
    >
      <OutcomeBar counts={counts} />
      <OutcomeLegend counts={counts} />
      {tried.passRates && <PassRateFigures rates={tried.passRates} repeats={1} />}
      {first && failsAlike ? (
        <Answer by={`${design}, on every item`} attempt={first} />
      ) : (
        <ItemCards
          label="Practice attempts"
          items={tried.attempts.map((attempt) => ({ ...attempt.item, attempt }))}
          answers={({ attempt }) => <Answer by={design} attempt={attempt} />}
        />
      )}
    </Section>
  );
}
