import type { ScorecardDescription } from '../../main/audit/describe.ts';
import type { Bar } from '../../main/custody/results.ts';
import { describeOracles } from '../tasks/oracle-terms.tsx';
import { Callout, CommitHash, count, dateTime, Facts, Person, plural, Section } from '../ui/index.ts';
import { describeGrants, grantPhrases } from './grants.tsx';
import { ResultsView } from './results.tsx';
import { IsolationBadge } from './runs.tsx';

export function BarVerdict({ bar }: { bar: Bar & { met: boolean } }) {
  const terms = [
    `${count(bar.handled)} handled`,
    bar.pairs !== undefined && plural(bar.pairs, 'pair'),
    bar.mostConfidentlyWrong !== undefined && `at most ${count(bar.mostConfidentlyWrong)} confidently wrong or void`,
  ];
  return (
    <Callout tone={bar.met ? 'good' : 'warn'} title={bar.met ? 'Meets the bar' : 'Does not meet the bar'}>
      The bar, set before the design came in: {terms.filter(Boolean).join(', ')}.
    </Callout>
  );
}

const PURPOSES = { designer: "A designer's run", baseline: 'A baseline, which is no blind test' };

export function ScorecardView({ card }: { card: ScorecardDescription }) {
  const { setupGrants, burnedFamilies } = card;
  return (
    <>
      <Section title="Results">
        {card.bar && <BarVerdict bar={card.bar} />}
        <ResultsView results={card} />
      </Section>
      <Section title="How it was run">
        <Facts
          facts={{
            Set: card.title,
            'Commit hash': <CommitHash hash={card.commit} />,
            'Signed by': <Person person={card.signer} />,
            Designer: card.designer && <Person person={card.designer} />,
            Run: `${PURPOSES[card.purpose]}, started ${dateTime(card.created)}`,
            Isolation: <IsolationBadge isolation={card.isolation} />,
            Granted: card.isolation !== 'external' && describeGrants(card.grants),
            'Granted to its set-up': setupGrants && grantPhrases(setupGrants).length > 0 && describeGrants(setupGrants),
            'Time for an item': card.timeout && `${card.timeout} s`,
            Oracles: card.oracles && describeOracles(card.oracles),
            'Burned families': burnedFamilies.length > 0 && burnedFamilies.join(', '),
            'Withdrawn items': card.withdrawnItems > 0 && count(card.withdrawnItems),
            'Folder hash': card.folderHash && <code>{card.folderHash}</code>,
            'Ledger entry': (
              <>
                {card.entry.seq}, <code>{card.entry.hash.slice(0, 12)}</code>
              </>
            ),
          }}
        />
      </Section>
    </>
  );
}
