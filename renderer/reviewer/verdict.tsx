import type { Summary } from '../../main/audit/summary.ts';
import { Callout, Checklist, dateTime, plural, Section } from '../ui/index.ts';

const STATES = { pass: 'passed', fail: 'failed', skipped: 'skipped' } as const;

function Headline({ checks }: Pick<Summary, 'checks'>) {
  const having = (wanted: keyof typeof STATES) => checks.filter(({ result }) => result === wanted).length;
  if (having('fail') > 0)
    return (
      <Callout tone="bad" title={`${having('fail')} of ${plural(checks.length, 'check')} failed`}>
        Do not rely on the scores until the keeper has explained this.
      </Callout>
    );
  if (having('skipped') > 0)
    return (
      <Callout tone="warn" title={`${plural(having('skipped'), 'check')} could not be made`}>
        Add the keeper’s record to check the runs.
      </Callout>
    );
  return <Callout tone="good" title={`All ${checks.length} checks passed`} />;
}

export const Verdict = ({ summary: { checks, opened, opener, shares } }: { summary: Summary }) => (
  <Section
    title="Verdict"
    lead={`Opened by ${opener.name} on ${dateTime(opened)}${shares.length > 0 ? `, with the shares of ${shares.map(({ holder }) => holder.name).join(' and ')}` : ''}.`}
  >
    <Headline checks={checks} />
    <Checklist
      label="Verdict"
      lines={checks.map(({ label, result, detail }) => ({ state: STATES[result], title: label, reason: detail }))}
    />
  </Section>
);
