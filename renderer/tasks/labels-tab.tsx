import { BehindDisclosure, WithStatus } from '../keeper/status.tsx';
import type { SetTabProps } from '../keeper/tabs.ts';
import { Loaded, useOperation } from '../ui/index.ts';
import { TaskLabels } from './labels.tsx';

const Labels = ({ set }: SetTabProps) => (
  <Loaded query={useOperation('taskLabels', { set, disclose: true })}>
    {({ tasks }) => <TaskLabels tasks={tasks} />}
  </Loaded>
);

export default function LabelsTab({ set }: SetTabProps) {
  return (
    <WithStatus set={set}>
      {(status) => (
        <BehindDisclosure status={status} what="how each task went">
          <Labels set={set} />
        </BehindDisclosure>
      )}
    </WithStatus>
  );
}
