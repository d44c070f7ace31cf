import { useState } from 'react';
import type { Outcome } from '../../main/traps/evidence.ts';
import { overRepeats } from '../sets/counts.ts';
import { Answer } from '../sets/item-card.tsx';
import { Browser, count, OUTCOME_LOOKS, OUTCOMES, OutcomeBadge, RadioGroup, Section } from '../ui/index.ts';
import { BehindDisclosure, type RunProps } from './status.tsx';

export function RunAnswers({ status, run }: RunProps) {
  const counts = run.results && overRepeats(run.results);
  const [outcome, setOutcome] = useState<Outcome | 'all'>(counts?.void ? 'void' : 'all');
  const spent = [
    run.cost ? `a cost of ${count(run.cost)}` : '',
    run.tokens ? `${count(run.tokens)} tokens` : '',
  ].filter(Boolean);
  return (
    <Section
      title="Answers"
      lead={`Not for the designer: what a design prints can quote sealed inputs. ${spent.length > 0 ? `It reported ${spent.join(' and ')}.` : ''}`}
    >
      <BehindDisclosure status={status} what="what a design printed">
        <RadioGroup
          label="Show"
          hideLabel
          inline
          options={[
            { value: 'all', label: 'All' },
            ...OUTCOMES.map((value) => ({ value, label: OUTCOME_LOOKS[value].label })),
          ]}
          value={outcome}
          onChange={setOutcome}
        />
        <Browser
          label="Answers"
          operation="runAnswers"
          input={{ set: status.commit, run: run.run, outcome: outcome === 'all' ? undefined : outcome, disclose: true }}
          page={(page) => page}
          empty={<p className="muted">No attempt had this outcome.</p>}
          detail={(row) => (
            <Answer by={run.plannedRepeats > 1 ? `${row.id}, repeat ${row.repeat}` : row.id} attempt={row} />
          )}
        >
          {(row) => (
            <>
              <code className="item-id clip">{row.id}</code>
              <span className="item-family clip muted">{row.family}</span>
              <span className="item-glimpse clip">{row.answer || row.reason}</span>
              <OutcomeBadge outcome={row.outcome} />
            </>
          )}
        </Browser>
      </BehindDisclosure>
    </Section>
  );
}
