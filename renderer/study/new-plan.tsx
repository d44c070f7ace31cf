import { FileText, PencilLine } from 'lucide-react';
import { useState } from 'react';
import type { SetTabProps } from '../keeper/tabs.ts';
import {
  ActionStatus,
  Button,
  Columns,
  dialogFor,
  Form,
  type Input,
  PathList,
  RadioGroup,
  Section,
  useAction,
  useDroppedFile,
  useOperation,
} from '../ui/index.ts';
import { useEditPlan } from './edit-plan.ts';

const PLAN_FILES = ['yaml', 'yml'];

export function NewPlan({ set }: SetTabProps) {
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
    <Section title="Start a plan" lead="A study spends no designer's budget.">
      <Form
        action={start}
        icon={PencilLine}
        submit="Write the plan"
        onSubmit={async () => edit(await start.run({ set, template, designs, ...groups }))}
        actions={
          <Button icon={FileText} onClick={open}>
            Open a plan's file…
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
