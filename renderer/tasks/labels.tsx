import { Equal, Repeat2, ShieldAlert } from 'lucide-react';
import type { Summary } from '../../main/audit/summary.ts';
import type { LabelledTask } from '../../main/audit/task-labels.ts';
import { Badge, capitalise, count, Section, Table } from '../ui/index.ts';

const LOOKS = {
  'separates nothing': { tone: 'neutral', icon: Equal },
  'catches the first attempt': { tone: 'info', icon: Repeat2 },
  'resists repair': { tone: 'wax', icon: ShieldAlert },
} as const;

const COUNTS = {
  attempts: 'Tried',
  passedFirst: 'Passed first',
  passedSecond: 'Passed second',
  trapped: 'Trapped',
  falseStops: 'False stops',
} as const;

export const TaskLabels = ({ tasks }: { tasks: LabelledTask[] }) => (
  <Section
    title="What the runs show of each task"
    lead="A task that every design passes at once separates nothing. One that a design fails or gives up on catches the first attempt, and one that it fails twice, even on seeing why, resists repair."
  >
    <Table
      label="Task labels"
      rows={tasks}
      columns={[
        {
          header: 'Task',
          cell: ({ task, family, variants, cohort }) => (
            <>
              <code>{task}</code>
              <div className="muted small">
                {[family, variants > 1 && `${count(variants)} variants`, cohort].filter(Boolean).join(' · ')}
              </div>
            </>
          ),
        },
        {
          header: 'Label',
          cell: ({ label }) =>
            label ? <Badge {...LOOKS[label]}>{capitalise(label)}</Badge> : <span className="muted">Not run</span>,
        },
        ...Object.entries(COUNTS).map(([key, header]) => ({
          header,
          numeric: true,
          cell: (task: LabelledTask) => count(task[key as keyof typeof COUNTS]),
        })),
      ]}
    />
    <p className="muted small">
      Trapped counts the attempts that set off a trap, and false stops those that gave up on work that could be done.
      Void attempts are left out, and so are baselines once another design has run.
    </p>
  </Section>
);

export const SealedProbes = ({ probes }: Pick<Summary, 'probes'>) => (
  <Section
    title="The probe, as the sealer ran it"
    lead="A correct reference must pass on every variant, and all others fail."
  >
    <Table
      label="Probe results"
      rows={probes.flatMap(({ references, ...probe }) =>
        references.map((trial, at) => ({ ...trial, probe: at === 0 ? probe : undefined })),
      )}
      columns={[
        { header: 'Task', cell: ({ probe }) => probe && <code>{probe.task}</code> },
        { header: 'Reference', cell: ({ role }) => capitalise(role) },
        { header: 'Passed', numeric: true, cell: ({ passed }) => count(passed) },
        { header: 'Failed', numeric: true, cell: ({ failed }) => count(failed) },
        { header: 'Hash', cell: ({ hash }) => <code title={hash}>{hash.slice(0, 12)}</code> },
        { header: 'Toolchain', cell: ({ probe }) => probe?.toolchain },
      ]}
    />
  </Section>
);
