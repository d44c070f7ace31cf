import { FlaskConical, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useDesk } from '../draft/desk.ts';
import { Editable } from '../draft/editable.tsx';
import { Button, IconButton, type Output, Section, Tabs } from '../ui/index.ts';
import { JobFields } from './job-fields.tsx';
import { OracleFields } from './oracle-fields.tsx';
import { ProbeBadge, ProbeReportView } from './probe-report.tsx';
import { ReferenceFields } from './reference-fields.tsx';
import { ToolFields } from './tool-fields.tsx';
import { useTask } from './use-task.ts';
import { VariantFields } from './variant-fields.tsx';

interface EditorProps {
  item: number;
  read: Output<'readTask'>;
  probing: boolean;
  onProbe(id: string): void;
}

const editable = (id: string, label: string, fields: ReactNode) => ({
  id,
  label,
  content: <Editable>{fields}</Editable>,
});

export function TaskEditor({ item, read, probing, onProbe }: EditorProps) {
  const { act, readOnly } = useDesk();
  const props = useTask(item, read);
  const [part, setPart] = useState(read.state === 'failed' || read.state === 'inconclusive' ? 'probe' : 'job');
  const probe = () => {
    setPart('probe');
    onProbe(props.task.id);
  };
  const remove = () => act('removeItems', { where: { keys: [item] } }, () => 'Removed the task. Undo brings it back.');
  const actions = (
    <>
      <ProbeBadge state={read.state} />
      <Button small icon={FlaskConical} disabled={readOnly || probing} onClick={probe}>
        Probe this task
      </Button>
      <IconButton icon={Trash2} label="Remove the task" disabled={readOnly} onClick={remove} />
    </>
  );
  return (
    <Section title={props.task.id || 'A task with no id'} actions={actions}>
      <Tabs
        label="Parts of the task"
        selected={part}
        onSelect={setPart}
        tabs={[
          editable('job', 'Job', <JobFields {...props} hints={read.hints} />),
          editable('oracle', 'Oracle', <OracleFields {...props} />),
          editable('references', 'References', <ReferenceFields {...props} />),
          editable('tools', 'Tools', <ToolFields {...props} />),
          editable('variants', 'Variants', <VariantFields {...props} item={item} />),
          { id: 'probe', label: 'Probe', content: <ProbeReportView {...read} /> },
        ]}
      />
    </Section>
  );
}
