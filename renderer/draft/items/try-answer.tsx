import { useState } from 'react';
import { Checkbox, Columns, NumberField, OutcomeBadge, Row, SuggestField, useOperation } from '../../ui/index.ts';
import { useDesk } from '../desk.ts';
import type { Half } from './half.ts';

/** Judges a typed answer by the rules that a run uses. */
export function TryAnswer({ halves }: { halves: Half[] }) {
  const { draft, view } = useDesk();
  const [answer, setAnswer] = useState<ReadonlyMap<string, string>>(new Map());
  const [confidence, setConfidence] = useState<number>();
  const [defer, setDefer] = useState(false);
  const isGiven = defer || answer.values().some(Boolean);
  const reply = JSON.stringify(defer ? { defer } : { answer: Object.fromEntries(answer), confidence });
  const where = { keys: halves.map(({ key }) => key) };
  const { data } = useOperation('tryReply', { draft, where, reply }, { enabled: isGiven, keepPrevious: true });
  return (
    <>
      <p className="muted small">Type what a design might reply, to see what it would earn. Nothing is saved.</p>
      <Columns min={130}>
        {view.settings.form.map((field) => (
          <SuggestField
            key={field.name}
            label={field.name}
            disabled={defer}
            suggestions={field.type === 'choice' ? field.choices : field.type === 'boolean' ? ['yes', 'no'] : []}
            value={answer.get(field.name) ?? ''}
            onChange={(text) => setAnswer(new Map(answer).set(field.name, text))}
          />
        ))}
        <NumberField
          label="Confidence"
          placeholder="none"
          step={0.1}
          disabled={defer}
          value={confidence}
          onChange={setConfidence}
        />
      </Columns>
      <Checkbox label="Hand it to a person instead" value={defer} onChange={setDefer} />
      <div className="tried" role="status">
        {isGiven &&
          data?.outcomes.map(({ key, outcome, reason }) => (
            <div key={key}>
              <Row>
                <strong>{halves.find((half) => half.key === key)?.role}</strong> <OutcomeBadge outcome={outcome} />
              </Row>
              <p className="muted small">{reason}</p>
            </div>
          ))}
      </div>
    </>
  );
}
