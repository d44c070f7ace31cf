import { NotebookPen, PencilLine, Plus } from 'lucide-react';
import { useState } from 'react';
import { SetLink } from '../keeper/set-link.tsx';
import { go } from '../shell/navigation.ts';
import { ActionStatus, Button, Loaded, Page, SaveFile, Section, slug, useAction, useOperation } from '../ui/index.ts';
import { Designers } from './designers.tsx';
import { DeviationDialog, LaterBatchDialog, StopDialog } from './dialogs.tsx';
import { useEditPlan } from './edit-plan.ts';
import { type StudyProps, StudyReport } from './report.tsx';
import { RunForm } from './run-form.tsx';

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
      lead={
        <>
          <p>{reading.data?.question}</p>
          <p>
            On <SetLink set={set} tab="studies" />
          </p>
        </>
      }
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
            <StudyReport {...study} unfinished={runnable} />
            <Section
              title="The signed plan"
              lead="Its whole text, with the arms' instructions, for a file of your own."
            >
              <SaveFile operation="planText" input={study} name={`${slug(plan)}.yaml`} label="Save the plan…" />
            </Section>
            {dialog === 'batch' && <LaterBatchDialog {...study} status={status} onClose={close} />}
          </>
        )}
      </Loaded>
      {dialog === 'deviation' && <DeviationDialog {...study} onClose={close} />}
      {dialog === 'stop' && unfinished && <StopDialog {...study} stage={unfinished.stage} onClose={close} />}
    </Page>
  );
}
