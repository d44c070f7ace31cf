import { FileText, FlaskConical, PencilLine } from 'lucide-react';
import { useState } from 'react';
import type { SetTabProps } from '../keeper/tabs.ts';
import { go } from '../shell/navigation.ts';
import {
  ActionStatus,
  Button,
  Columns,
  capitalise,
  dateTime,
  dialogFor,
  EmptyState,
  Form,
  type Input,
  Link,
  Loaded,
  NextStep,
  PathList,
  RadioGroup,
  Section,
  Table,
  useAction,
  useDroppedFile,
  useOperation,
} from '../ui/index.ts';
import { useEditPlan } from './edit-plan.ts';

const PLAN_FILES = ['yaml', 'yml'];

function NewPlan({ set }: SetTabProps) {
  const templates = useOperation('planTemplates', {}).data?.templates ?? [];
  const [template, setTemplate] = useState<Input<'newPlan'>['template']>('designs');
  const [designs, setDesigns] = useState<string[]>([]);
  const [groups, setGroups] = useState({ untaught: [] as string[], taught: [] as string[] });
  const start = useAction('newPlan', { refetch: false });
  const read = useAction('readPlanFile', { refetch: false });
  const { edit, saving } = useEditPlan(set);
  const editFile = async (file: string) => edit(await read.run({ file }));
  async function open() {
    const file = await window.trapseal.chooseFile(dialogFor('Open a plan', PLAN_FILES));
    if (file) editFile(file);
  }
  useDroppedFile(PLAN_FILES, editFile);
  return (
    <Section title="Start a plan" lead="A study spends no designer’s budget.">
      <Form
        action={start}
        icon={PencilLine}
        submit="Write the plan"
        onSubmit={async () => edit(await start.run({ set, template, designs, ...groups }))}
        actions={
          <Button icon={FileText} onClick={open}>
            Open a plan’s file…
          </Button>
        }
      >
        <RadioGroup
          label="What it compares"
          value={template}
          onChange={setTemplate}
          options={templates.map(({ name, about }) => ({ value: name, label: about }))}
        />
        {template === 'methods' ? (
          <Columns>
            {(['untaught', 'taught'] as const).map((group) => (
              <PathList
                key={group}
                label={`The ${group} designers`}
                add="Add identity files…"
                extensions={['trapid']}
                value={groups[group]}
                onChange={(files) => setGroups({ ...groups, [group]: files })}
              />
            ))}
          </Columns>
        ) : (
          <PathList
            label={template === 'designs' ? 'The old design, then the new' : 'The design'}
            hint="Submissions to this set. You can submit a design of your own."
            add="Add a submission…"
            extensions={['trapsub']}
            value={designs}
            onChange={setDesigns}
          />
        )}
        <ActionStatus action={read} />
        <ActionStatus action={saving} />
      </Form>
    </Section>
  );
}

function UnsignedPlan({ set, amends }: SetTabProps & { amends?: string }) {
  const discard = useAction('savePlanDraft');
  const [doubting, setDoubting] = useState(false);
  return (
    <NextStep
      actions={
        <>
          <Button
            variant={doubting ? 'danger' : undefined}
            onBlur={() => setDoubting(false)}
            onClick={() => (doubting ? discard.run({ set }) : setDoubting(true))}
          >
            {doubting ? 'Discard it for good' : 'Discard it…'}
          </Button>
          <Button variant="primary" icon={PencilLine} onClick={() => go('plan', { set })}>
            Go on writing
          </Button>
        </>
      }
    >
      {amends ? `An amendment to “${amends}”` : 'A plan'} is written but not signed.
    </NextStep>
  );
}

export default function StudiesTab({ set }: SetTabProps) {
  return (
    <>
      <Loaded query={useOperation('listPlans', { set })}>
        {({ plans }) =>
          plans.length === 0 ? (
            <EmptyState icon={FlaskConical} title="No plan is signed">
              A plan fixes the question, the size, the tests and what may be said, before any result exists. To see one
              through, <Link onClick={() => go('example-study')}>try the example study</Link>.
            </EmptyState>
          ) : (
            <Section title="Signed plans">
              <Table
                label="Signed plans"
                rows={plans}
                columns={[
                  {
                    header: 'Plan',
                    cell: ({ plan }) => <Link onClick={() => go('study', { set, plan })}>{plan}</Link>,
                  },
                  { header: 'Signed', cell: ({ signed }) => dateTime(signed) },
                  { header: 'Amendments and deviations', numeric: true, cell: ({ changes }) => changes },
                  { header: 'Study', cell: ({ stage }) => capitalise(stage) },
                ]}
              />
            </Section>
          )
        }
      </Loaded>
      <Loaded query={useOperation('planDraft', { set })}>
        {({ draft }) => (draft ? <UnsignedPlan set={set} amends={draft.amends} /> : <NewPlan set={set} />)}
      </Loaded>
    </>
  );
}
