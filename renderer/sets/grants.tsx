import type { Grants } from '../../main/sandbox/grants.ts';
import { Columns, PathList, StringList } from '../ui/index.ts';

export const NO_GRANTS: Grants = { hosts: [], read: [], env: [], stream: false };

/** A phrase for each thing that is granted or asked for. */
export const grantPhrases = ({ hosts, read, env, stream }: Grants): string[] => [
  ...(stream ? ['streaming'] : []),
  ...hosts.map((host) => `the host ${host}`),
  ...read.map((folder) => `the folder ${folder}`),
  ...env.map((name) => `the variable ${name}`),
];

export const describeGrants = (grants: Grants): string =>
  grantPhrases(grants).join(', ') || 'Nothing beyond its own folder';

interface GrantFieldsProps {
  value: Grants;
  onChange(value: Grants): void;
  /** For a set-up command. */
  setup?: boolean;
}

/** What a design may use beyond its own folder, typed in. */
export function GrantFields({ value, onChange, setup }: GrantFieldsProps) {
  const bind = <Key extends keyof Grants>(key: Key) => ({
    value: value[key],
    onChange: (next: Grants[Key]) => onChange({ ...value, [key]: next }),
  });
  const label = (what: string) => (setup ? `${what} for the set-up` : what);
  return (
    <Columns min={150}>
      <StringList label={label('Hosts')} add="Add a host" placeholder="localhost:11434" {...bind('hosts')} />
      <StringList label={label('Variables')} add="Add a variable" placeholder="MODEL_API_KEY" {...bind('env')} />
      <PathList label={label('Folders to read')} add="Add a folder…" folder {...bind('read')} />
    </Columns>
  );
}
