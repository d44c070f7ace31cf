import { NotebookPen, PencilLine, Plus } from 'lucide-react';
import { useState } from 'react';
import { go } from '../shell/navigation.ts';
import { ActionStatus, Button, Dialog, Form, Loaded, Page, TextArea, useAction, useOperation } from '../ui/index.ts';
import { useEditPlan } from './edit-plan.ts';
import { type StudyProps, StudyReport } from './report.tsx';
import { Designers, LaterBatchForm, RunForm } from './run-forms.tsx';

type DialogProps = StudyProps & { onClose(): void };

function DeviationDialog({ set, plan, onClose }: DialogProps) {
  const note = useAction('noteDeviation');
  const [reason, setReason] = useState('');
  return (
    <Dialog
      title="Note a deviation"
      lead="It is signed into the ledger for good, and the report shows it."
      onClose={onClose}
    >
      <Form action={note} submit="Sign it" onSubmit={async () => (await note.run({ set, plan, reason })) && onClose()}>
        <TextArea label="What did not go as planned" name="reason" autoFocus value={reason} onChange={setReason} />
      </Form>
    </Dialog>
  );
}

function StopDialog({ set, plan, onClose }: DialogProps) {
  const stop = useAction('stopStudy');
  return (
    <Dialog title="Stop this batch for good?" onClose={onClose}>
      <Form
        danger
        action={stop}
        submit="Stop it"
        actions={<Button onClick={onClose}>Keep it</Button>}
        onSubmit={async () => (await stop.run({ set, plan })) && onClose()}
      >
        <p>It cannot be resumed. A study that is stopped short of its size gives its counts, and never a verdict.</p>
      </Form>
    </Dialog>
  );
}

export default function StudyPage(study: StudyProps) {
  const { set, plan } = study;
  const reading = useOperation('studyStatus', study);
  const unsigned = useOperation('planDraft', { set }).data?.draft;
  const fetchText = useAction('planText', { refetch: false });
  const { edit, saving } = useEditPlan(set);
  const [dialog, setDialog] = useState<'deviation' | 'stop' | 'batch'>();
  const close = () => setDialog(undefined);
  async function amend() {
    // The editor holds one text for each set, and what is in it must not be lost.
    if (unsigned) return unsigned.amends === plan ? go('plan', { set }) : go('set', { set, tab: 'studies' });
    const signed = await fetchText.run(study);
    edit(signed && { text: signed.text, amends: plan });
  }
  const { stage, unfinished } = reading.data ?? {};
  const runnable = stage === 'signed' || stage === 'practised' || unfinished !== undefined;
  return (
    <Page
      eyebrow="Study"
      title={plan}
      lead={reading.data?.question}
      actions={
        <>
          <Button icon={PencilLine} onClick={amend}>
            Amend
          </Button>
          <Button icon={NotebookPen} onClick={() => setDialog('deviation')}>
            Note a deviation…
          </Button>
          {stage === 'finished' && !unfinished && (
            <Button icon={Plus} onClick={() => setDialog('batch')}>
              Later batch…
            </Button>
          )}
        </>
      }
    >
      <ActionStatus action={fetchText} />
      <ActionStatus action={saving} />
      <Loaded query={reading}>
        {(status) => (
          <>
            {runnable && !unfinished && status.designers.length > 0 && <Designers {...study} status={status} />}
            {runnable && dialog !== 'batch' && (
              <RunForm {...study} status={status} onAmend={amend} onStop={() => setDialog('stop')} />
            )}
            <StudyReport {...study} saveFirst={!runnable} />
            {dialog === 'batch' && (
              <Dialog
                wide
                title="Add a later batch"
                lead="The same arms, on variants that the study has not used. It stands apart from the registered verdict."
                onClose={close}
              >
                <LaterBatchForm {...study} status={status} onDone={close} />
              </Dialog>
            )}
          </>
        )}
      </Loaded>
      {dialog === 'deviation' && <DeviationDialog {...study} onClose={close} />}
      {dialog === 'stop' && <StopDialog {...study} onClose={close} />}
    </Page>
  );
}
