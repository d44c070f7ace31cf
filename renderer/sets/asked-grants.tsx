import type { Grants } from '../../main/sandbox/grants.ts';
import { Checkbox, FieldGroup } from '../ui/index.ts';

const RISKS = {
  hosts: { what: 'Reach', risk: 'Whoever runs this host receives every sealed input.' },
  read: { what: 'Read', risk: 'It can read all that is in this folder.' },
  env: { what: 'Receive', risk: 'It gets the value that this variable had when Trapseal started.' },
} as const;
const KINDS = ['hosts', 'read', 'env'] as const;

export const grantsAll = (asks: Grants, grants: Grants): boolean =>
  (grants.stream || !asks.stream) && KINDS.every((kind) => asks[kind].every((name) => grants[kind].includes(name)));

interface AskedProps {
  label: string;
  asks: Grants;
  value: Grants;
  onChange(value: Grants): void;
  /** A set-up command runs before any item is decrypted. */
  setup?: boolean;
}

/** A box to tick for each thing that is asked for. */
export function AskedGrants({ label, asks, value, onChange, setup }: AskedProps) {
  if (!asks.stream && KINDS.every((kind) => asks[kind].length === 0)) return null;
  return (
    <FieldGroup label={label}>
      {asks.stream && (
        <Checkbox
          label="Stream"
          hint="One process sees every input, and so both halves of each pair."
          value={value.stream}
          onChange={(stream) => onChange({ ...value, stream })}
        />
      )}
      {KINDS.flatMap((kind) =>
        asks[kind].map((name) => (
          <Checkbox
            key={`${kind} ${name}`}
            label={`${RISKS[kind].what} ${name}`}
            hint={setup && kind === 'hosts' ? 'Before any item is decrypted.' : RISKS[kind].risk}
            value={value[kind].includes(name)}
            onChange={(granted) =>
              onChange({
                ...value,
                [kind]: [...value[kind].filter((other) => other !== name), ...(granted ? [name] : [])],
              })
            }
          />
        )),
      )}
    </FieldGroup>
  );
}
