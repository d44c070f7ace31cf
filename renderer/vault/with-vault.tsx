import type { ReactNode } from 'react';
import { Loaded, Section, useOperation } from '../ui/index.ts';
import { IdentityForm, UnlockForm } from './entrance.tsx';

/** For the part of a screen that needs the vault. `to` says what for, as in "to sign it". */
export function WithVault({ to, children }: { to: string; children: ReactNode }) {
  return (
    <Loaded query={useOperation('status', {})}>
      {({ owner, unlocked }) =>
        unlocked ? (
          children
        ) : (
          <Section title={`${owner ? 'Unlock your vault' : 'Make your identity'} ${to}`}>
            <div className="measure">{owner ? <UnlockForm /> : <IdentityForm />}</div>
          </Section>
        )
      }
    </Loaded>
  );
}
