import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { amend } from '../shell/navigation.ts';
import { Button, NextStep } from '../ui/index.ts';
import { useDesk } from './desk.ts';

/** The next step of an unsealed draft, and the tab on which it is taken. */
export function StepOn({ tab, label, children }: { tab: string; label: string; children: ReactNode }) {
  const actions = (
    <Button icon={ArrowRight} onClick={() => amend('draft', { tab })}>
      {label}
    </Button>
  );
  return useDesk().readOnly ? null : <NextStep actions={actions}>{children}</NextStep>;
}
