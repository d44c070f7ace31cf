import { useState } from 'react';
import type { OracleTerms } from '../../main/traps/oracle-terms.ts';
import { Checkbox, FieldGroup, plural } from '../ui/index.ts';

const needsOf = ({
  unsandboxed,
  hosts,
  read,
  env,
}: Pick<OracleTerms, 'unsandboxed' | 'hosts' | 'read' | 'env'>): string[] => [
  ...(unsandboxed > 0 ? [`run with no sandbox in ${plural(unsandboxed, 'task')}`] : []),
  ...hosts.map((host) => `reach ${host}`),
  ...read.map((folder) => `read ${folder}`),
  ...env.map((name) => `receive $${name}`),
];

export function describeOracles(terms: OracleTerms): string {
  const serial = terms.serial > 0 ? [`run one at a time in ${plural(terms.serial, 'task')}`] : [];
  const sandboxed = terms.unsandboxed === 0 ? ['run in a sandbox of their own'] : [];
  return `They ${[...sandboxed, ...needsOf(terms), ...serial].join('; ')}.`;
}

/** What the oracles of some items would be given in a run. Empty where there is nothing to agree to. */
export function oracleNeeds(all: (OracleTerms | undefined)[], unsandboxed = false): string[] {
  const terms = all.filter((each) => each !== undefined);
  if (terms.length === 0) return [];
  const union = (kind: 'hosts' | 'read' | 'env') => [...new Set(terms.flatMap((each) => each[kind]))];
  const loose = unsandboxed ? 0 : terms.reduce((sum, each) => sum + each.unsandboxed, 0);
  const needs = needsOf({ unsandboxed: loose, hosts: union('hosts'), read: union('read'), env: union('env') });
  return unsandboxed ? ['run with no sandbox', ...needs] : needs;
}

const OracleGrant = ({ needs, ...box }: { needs: string[]; value: boolean; onChange(value: boolean): void }) =>
  needs.length > 0 && (
    <FieldGroup label="The set asks you to">
      <Checkbox
        label={`Let the tasks' oracles ${needs.join('; ')}`}
        hint="They are the sealer's code, and may run the design's work with those rights."
        {...box}
      />
    </FieldGroup>
  );

/** The checkbox, with its state. Agreeing to some needs is no agreement to any that are added afterwards. */
export function useOracleGrant(needs: string[]) {
  const [agreed, setAgreed] = useState<string>();
  const allowOracles = agreed === needs.join();
  return {
    allowOracles,
    isWithheld: needs.length > 0 && !allowOracles,
    field: (
      <OracleGrant needs={needs} value={allowOracles} onChange={(on) => setAgreed(on ? needs.join() : undefined)} />
    ),
  };
}
