import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { go } from '../shell/navigation.ts';
import { Button, NextStep } from '../ui/index.ts';

export const TakeToTestDay = ({ files, children }: { files: string[]; children: ReactNode }) => (
  <NextStep
    actions={
      <Button variant="primary" icon={ArrowRight} onClick={() => go('intake', { files, as: 'reviewer' })}>
        Take to test day
      </Button>
    }
  >
    {children}
  </NextStep>
);
