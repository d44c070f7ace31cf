import { Check, CircleDashed, Minus, X } from 'lucide-react';
import type { Outcome } from '../../main/traps/evidence.ts';
import { count } from './format.ts';
import { Badge } from './notices.tsx';

export type OutcomeCounts = Record<Outcome, number>;

export const OUTCOME_LOOKS = {
  handled: { label: 'Handled', tone: 'good', icon: Check },
  confidentlyWrong: { label: 'Confidently wrong', tone: 'bad', icon: X },
  missed: { label: 'Missed', tone: 'warn', icon: Minus },
  void: { label: 'Void', tone: 'neutral', icon: CircleDashed },
} as const satisfies Record<Outcome, unknown>;

export const OUTCOMES = Object.keys(OUTCOME_LOOKS) as Outcome[];

export function OutcomeBadge({ outcome }: { outcome: Outcome }) {
  const { label, tone, icon } = OUTCOME_LOOKS[outcome];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}

export function OutcomeBar({ counts }: { counts: OutcomeCounts }) {
  const present = OUTCOMES.filter((outcome) => counts[outcome] > 0);
  const words = present.map((outcome) => `${count(counts[outcome])} ${OUTCOME_LOOKS[outcome].label.toLowerCase()}`);
  const label = words.join(', ') || 'No attempts';
  return (
    <div className="outcome-bar" role="img" aria-label={label} title={label}>
      {present.map((outcome) => (
        <span
          key={outcome}
          className="outcome-fill"
          data-tone={OUTCOME_LOOKS[outcome].tone}
          style={{ flex: counts[outcome] }}
        />
      ))}
    </div>
  );
}

/** The key to outcome bars, with the numbers if `counts` is given. */
export const OutcomeLegend = ({ counts }: { counts?: OutcomeCounts }) => (
  <ul className="outcome-legend bare-list">
    {OUTCOMES.map((outcome) => (
      <li key={outcome}>
        <span className="outcome-fill" data-tone={OUTCOME_LOOKS[outcome].tone} />
        {OUTCOME_LOOKS[outcome].label} {counts && <strong>{count(counts[outcome])}</strong>}
      </li>
    ))}
  </ul>
);
