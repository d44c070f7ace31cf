import { SetOverview } from '../sets/overview.tsx';
import { WithStatus } from './status.tsx';
import type { SetTabProps } from './tabs.ts';

export default function AboutTab({ set }: SetTabProps) {
  return <WithStatus set={set}>{(status) => <SetOverview set={status} />}</WithStatus>;
}
