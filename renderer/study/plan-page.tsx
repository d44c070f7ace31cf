import { Calculator, Signature } from 'lucide-react';
import { useState } from 'react';
import { SetLink } from '../keeper/set-link.tsx';
import { redirect } from '../shell/navigation.ts';
import {
  BlockList,
  Button,
  Checkbox,
  call,
  Dialog,
  FailureNotice,
  Form,
  Loaded,
  type Output,
  Page,
  Row,
  Section,
  TextArea,
  useAction,
  useOperation,
  useSettled,
} from '../ui/index.ts';
import { Findings, PlanEditor } from './plan-editor.tsx';
import { PowerCalculator } from './power.tsx';

type Draft = NonNullable<Output<'planDraft'>['draft']>;

const TYPING_PAUSE_MS = 250;

function SignForm({ set, draft, checked }: { set: string; draft: Draft; checked?: Output<'checkPlan'> }) {
  const sign = useAction('signPlan', { refetch: false });
  const [reason, setReason] = useState('');
  const [admit, setAdmit] = useState(false);
  const strangers = [...new Set(checked?.strangers.map(({ name, fingerprint }) => `${name} (${fingerprint})`))];
  async function submit() {
    const signed = await sign.run({ set, ...draft, admit, reason: draft.amends ? reason : undefined });
    if (!signed) return;
    await call('savePlanDraft', { set });
    redirect('study', { set, plan: signed.plan });
  }
  return (
    <Form
      action={sign}
      icon={Signature}
      submit={draft.amends ? 'Sign the amendment' : 'Sign into the ledger'}
      disabled={!checked?.ok}
      lacks={strangers.length > 0 && !admit && 'First admit them.'}
      onSubmit={submit}
    >
      {draft.amends && (
        <TextArea
          label="What changes, and why"
          name="reason"
          hint="The report shows this."
          value={reason}
          onChange={setReason}
        />
      )}
      {strangers.length > 0 && (
        <Checkbox
          label={`Admit ${strangers.join(', ')}`}
          hint="First have each read you their fingerprint."
          value={admit}
          onChange={setAdmit}
        />
      )}
      <p className="muted small">
        A signature cannot be taken back. Later changes are amendments, which the report lists.
      </p>
    </Form>
  );
}

function Desk({ set, stored }: { set: string; stored: Draft }) {
  const [draft, setDraft] = useState(stored);
  const settled = useSettled(draft, TYPING_PAUSE_MS);
  const save = useAction('savePlanDraft', { refetch: false });
  const checks = useOperation(
    'checkPlan',
    { set, ...settled, amending: Boolean(stored.amends) },
    { keepPrevious: true },
  );
  const current = settled === draft && !checks.isPlaceholderData;
  function change(text: string) {
    setDraft({ ...draft, text });
    save.run({ set, draft: { ...draft, text } });
  }
  return (
    <div className="plan-desk">
      <PlanEditor text={draft.text} findings={checks.data?.findings ?? []} onChange={change} />
      <aside className="stack" aria-label="Checks and signature">
        {save.failure && <FailureNotice failure={save.failure} />}
        <Section title="Checks">
          <Loaded query={checks}>
            {({ findings, blocks }) => (
              <>
                <Findings findings={findings} />
                {blocks.length > 0 && <BlockList blocks={blocks} />}
              </>
            )}
          </Loaded>
          <SignForm set={set} draft={draft} checked={current ? checks.data : undefined} />
        </Section>
      </aside>
    </div>
  );
}

export default function PlanPage({ set }: { set: string }) {
  const stored = useOperation('planDraft', { set }, { once: true });
  const [calculating, setCalculating] = useState(false);
  const amends = stored.data?.draft?.amends;
  return (
    <Page
      eyebrow="Study"
      width="full"
      title={amends ? `Amend "${amends}"` : 'Write the plan'}
      lead={
        <>
          It is kept as you type, and checked against <SetLink set={set} tab="studies" />.
        </>
      }
      actions={
        <Button icon={Calculator} onClick={() => setCalculating(true)}>
          Work out a size…
        </Button>
      }
    >
      <Loaded query={stored}>
        {({ draft }) =>
          // The editor starts from its first reading, so that must not be an old one from the cache.
          !stored.isFetchedAfterMount ? null : draft ? (
            <Desk set={set} stored={draft} />
          ) : (
            <Row>
              No plan is being written.
              <Button onClick={() => redirect('set', { set, tab: 'studies' })}>See the set's studies</Button>
            </Row>
          )
        }
      </Loaded>
      {calculating && (
        <Dialog wide title="How large must it be?" onClose={() => setCalculating(false)}>
          <PowerCalculator test="paired" />
        </Dialog>
      )}
    </Page>
  );
}
