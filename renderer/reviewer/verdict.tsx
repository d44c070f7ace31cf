import type { Summary } from '../../main/audit/summary.ts';
import { People } from '../sets/terms.tsx';
import { Callout, Checklist, dateTime, isStranger, plural, Section } from '../ui/index.ts';

const STATES = { pass: 'passed', fail: 'failed', skipped: 'skipped' } as const;

const listOf = (parts: string[]) => new Intl.ListFormat('en-GB').format(parts);

function Headline({ checks }: Pick<Summary, 'checks'>) {
  const having = (wanted: keyof typeof STATES) => checks.filter(({ result }) => result === wanted);
  const failed = having('fail').map(({ label }) => `"${label}"`);
  const skipped = having('skipped').length;
  if (failed.length > 0)
    return (
      <Callout tone="bad" title={`${failed.length} of ${plural(checks.length, 'check')} failed`}>
        See {listOf(failed)} below. Do not rely on the scores until that is explained.
      </Callout>
    );
  if (skipped > 0)
    return (
      <Callout tone="warn" title={`${plural(skipped, 'check')} could not be made`}>
        Add the keeper's record to check the runs.
      </Callout>
    );
  return <Callout tone="good" title={`All ${checks.length} checks passed`} />;
}

/** What no check can settle, and a reviewer must weigh. */
function Reservations({ summary: { set, early, opener, shares } }: { summary: Summary }) {
  const signers = set.keeper.fingerprint === set.sealer.fingerprint ? [set.sealer] : [set.sealer, set.keeper];
  const strangers = signers.filter(isStranger);
  const reasons = [...shares, { holder: opener, early }].filter((each) => each.early);
  return (
    <>
      {strangers.length > 0 && (
        <Callout tone="warn" title="Signed by a key that you do not know">
          <p>Anyone can sign under any name, so compare the fingerprint.</p>
          <People people={strangers} />
        </Callout>
      )}
      {reasons.length > 0 && (
        <Callout tone="warn" title="Opened before its date">
          {reasons.map(({ holder, early }) => (
            <p key={holder.fingerprint}>
              <bdi>{holder.name}</bdi>: "{early}"
            </p>
          ))}
        </Callout>
      )}
    </>
  );
}

export function Verdict({ summary }: { summary: Summary }) {
  const { checks, opened, opener, shares } = summary;
  return (
    <Section
      title="Verdict"
      lead={`Opened by ${opener.name} on ${dateTime(opened)}${shares.length > 0 ? `, with the shares of ${listOf(shares.map(({ holder }) => holder.name))}` : ''}.`}
    >
      <Headline checks={checks} />
      <Reservations summary={summary} />
      <Checklist
        label="Verdict"
        lines={checks.map(({ label, result, detail }) => ({ state: STATES[result], title: label, reason: detail }))}
      />
    </Section>
  );
}
