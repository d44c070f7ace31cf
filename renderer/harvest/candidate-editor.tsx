import { useState } from 'react';
import type { CandidateView } from '../../main/traps/harvest/candidates.ts';
import { amend } from '../shell/navigation.ts';
import {
  ActionStatus,
  Button,
  Callout,
  Checkbox,
  Dialog,
  Form,
  type Input,
  NextStep,
  Row,
  Section,
  TextArea,
  TextBlock,
  TextField,
  useAction,
} from '../ui/index.ts';
import { StatusBadge } from './status-badge.tsx';

type Target = Pick<Input<'updateCandidate'>, 'draft' | 'id'>;

const PARTS = [
  { part: 'naive', label: 'A naive solution…', placeholder: 'Such as: rounds each share' },
  { part: 'correct', label: 'Correct is…', placeholder: 'Such as: to round down and hand out what is left' },
  { part: 'because', label: 'Because…', placeholder: 'Such as: rounded shares do not add up' },
] as const;

const QUESTIONS = {
  dropped: { title: 'Drop this candidate', label: 'Reason', hint: 'Such as: it does not reproduce.', submit: 'Drop' },
  item: {
    title: 'Link an item',
    label: "The item's id",
    hint: "It gets this candidate's source, cohort and sentence, where it has none.",
    submit: 'Link',
  },
};

function Question({ target, field, onClose }: { target: Target; field: keyof typeof QUESTIONS; onClose(): void }) {
  const update = useAction('updateCandidate');
  const [answer, setAnswer] = useState('');
  const { title, submit, ...wording } = QUESTIONS[field];
  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        action={update}
        submit={submit}
        onSubmit={async () => (await update.run({ ...target, [field]: answer.trim() })) && onClose()}
      >
        <TextField {...wording} autoFocus name={field} codes={['not-found']} value={answer} onChange={setAnswer} />
      </Form>
    </Dialog>
  );
}

function stepFor({ status, premiseChecked }: CandidateView, isComplete: boolean): string {
  if (status === 'probed') return 'Nothing is left to do here: its task has passed the probe.';
  if (status === 'authored') return 'Finish its item. A task must then pass the probe.';
  if (!isComplete) return 'Complete the three parts. They become the task\'s "why".';
  return premiseChecked
    ? 'Write a task that asks for the result, and does not hint at the way.'
    : 'Many traps do not reproduce. Try the naive solution before you write a task.';
}

const openItem = ({ item }: CandidateView) =>
  item && amend('draft', { tab: item.isTask ? 'tasks' : 'items', item: item.key });

export function CandidateEditor({
  draft,
  candidate,
  sealed,
}: {
  draft: string;
  candidate: CandidateView;
  sealed: boolean;
}) {
  const { id, source, status, origin, cohort, comment, code, dropped, item } = candidate;
  const target = { draft, id };
  const update = useAction('updateCandidate');
  const typing = useAction('updateCandidate', { refetch: false });
  const [typed, setTyped] = useState<Partial<CandidateView>>({});
  const [asking, setAsking] = useState<keyof typeof QUESTIONS>();
  const shown = { ...candidate, ...typed };
  const isComplete = PARTS.every(({ part }) => shown[part].trim());

  function change(fields: Pick<Partial<CandidateView>, 'naive' | 'correct' | 'because' | 'premiseChecked'>) {
    setTyped({ ...typed, ...fields });
    ('premiseChecked' in fields ? update : typing).run({ ...target, ...fields });
  }

  async function startTask() {
    const started = await update.run({ ...target, startTask: true });
    if (started) openItem(started);
  }

  const stepButton = item ? (
    <Button variant="primary" onClick={() => openItem(candidate)}>
      Open {item.isTask ? 'the task' : 'the item'}
    </Button>
  ) : (
    <Button variant="primary" disabled={!isComplete} onClick={startTask}>
      Start a task
    </Button>
  );

  return (
    <Section
      title={source}
      lead={`From ${origin}${cohort ? `, cohort "${cohort}"` : ''}`}
      actions={<StatusBadge status={status} />}
    >
      {!dropped && !sealed && <NextStep actions={stepButton}>{stepFor(shown, isComplete)}</NextStep>}
      <blockquote className="harvest-comment prose">{comment}</blockquote>
      {code && <TextBlock code>{code}</TextBlock>}
      {PARTS.map(({ part, ...wording }) => (
        <TextArea
          key={part}
          {...wording}
          rows={1}
          disabled={sealed}
          value={shown[part]}
          onChange={(text) => change({ [part]: text })}
        />
      ))}
      <Checkbox
        label="I have seen the naive solution go wrong"
        disabled={sealed}
        value={shown.premiseChecked ?? false}
        onChange={(premiseChecked) => change({ premiseChecked })}
      />
      <ActionStatus action={update.failure ? update : typing} />
      {dropped && (
        <Callout
          tone="neutral"
          title="Dropped"
          actions={
            !sealed && (
              <Button small onClick={() => update.run({ ...target, dropped: null })}>
                Take it up again
              </Button>
            )
          }
        >
          {dropped}
        </Callout>
      )}
      {!dropped && !sealed && (
        <Row>
          <Button small onClick={() => setAsking('item')}>
            Link an item…
          </Button>
          <Button small onClick={() => setAsking('dropped')}>
            Drop…
          </Button>
        </Row>
      )}
      {asking && <Question target={target} field={asking} onClose={() => setAsking(undefined)} />}
    </Section>
  );
}
