import { FlaskConical, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, FailureNotice, IconButton, Loaded, Section, Tabs, useAction } from '../ui/index.ts';
import { ToolFields, VariantFields } from './extra-fields.tsx';
import { JobFields } from './job-fields.tsx';
import { OracleFields } from './oracle-fields.tsx';
import { ProbeBadge, ProbeReportView } from './probe-report.tsx';
import { ReferenceFields } from './reference-fields.tsx';
import { useTask } from './use-task.ts';

interface EditorProps {
  draft: string;
  item: number;
  opensOnProbe: boolean;
  sealed: boolean;
  probing: boolean;
  onProbe(id: string): void;
}

export function TaskEditor({ draft, item, opensOnProbe, sealed, probing, onProbe }: EditorProps) {
  const { query, typed, set, failure } = useTask(draft, item);
  const remove = useAction('removeItems');
  const [part, setPart] = useState(opensOnProbe ? 'probe' : 'job');
  const problem = failure ?? remove.failure;
  const fields = (id: string, label: string, content: ReactNode) => ({
    id,
    label,
    content: (
      <fieldset className="task-fields" disabled={sealed}>
        {content}
      </fieldset>
    ),
  });
  return (
    <Loaded query={query}>
      {(read) => {
        const props = { draft, task: { ...read.task, ...typed }, set };
        const probe = () => {
          setPart('probe');
          onProbe(props.task.id);
        };
        const actions = (
          <>
            <ProbeBadge state={read.state} />
            <Button icon={FlaskConical} disabled={sealed || probing || failure !== undefined} onClick={probe}>
              Probe this task
            </Button>
            <IconButton
              icon={Trash2}
              label="Remove the task"
              disabled={sealed}
              onClick={() => remove.run({ draft, where: { keys: [item] } })}
            />
          </>
        );
        return (
          <Section title={props.task.id || 'A task with no id'} actions={actions}>
            {problem && <FailureNotice failure={{ ...problem, message: `Not saved: ${problem.message}` }} />}
            <Tabs
              label="Parts of the task"
              selected={part}
              onSelect={setPart}
              tabs={[
                fields('job', 'Job', <JobFields {...props} hints={read.hints} />),
                fields('oracle', 'Oracle', <OracleFields {...props} />),
                fields('references', 'References', <ReferenceFields {...props} />),
                fields('tools', 'Tools', <ToolFields {...props} />),
                fields('variants', 'Variants', <VariantFields {...props} />),
                { id: 'probe', label: 'Probe', content: <ProbeReportView {...read} /> },
              ]}
            />
          </Section>
        );
      }}
    </Loaded>
  );
}
