import { ExposureSection } from '../sets/history.tsx';
import { Loaded, useOperation } from '../ui/index.ts';
import type { SetTabProps } from './tabs.ts';

export default function ExposureTab({ set }: SetTabProps) {
  return (
    <Loaded query={useOperation('exposure', { set })}>{({ parties }) => <ExposureSection parties={parties} />}</Loaded>
  );
}
