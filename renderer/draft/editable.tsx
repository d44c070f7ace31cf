import type { ReactNode } from 'react';
import { useDesk } from './desk.ts';

/** Fields that a seal freezes. */
export const Editable = ({ children }: { children: ReactNode }) => (
  <fieldset className="editable" role="none" disabled={useDesk().readOnly}>
    {children}
  </fieldset>
);
