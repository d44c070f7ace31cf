import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { type ActionState, ActionStatus, Button, NextStep } from '../ui/index.ts';

interface OnwardProps {
  label: string;
  action?: ActionState;
  onClick(): unknown;
  children: ReactNode;
}

/** What happens next, and the button that does it. */
export const Onward = ({ label, action, onClick, children }: OnwardProps) => (
  <>
    <NextStep
      actions={
        <Button variant="primary" icon={ArrowRight} busy={action?.running} onClick={onClick}>
          {label}
        </Button>
      }
    >
      {children}
    </NextStep>
    {action && <ActionStatus action={action} />}
  </>
);
