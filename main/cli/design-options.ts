// The options that every command which starts a design shares.

import type { Command } from 'commander';
import { numeric, repeated } from './options.ts';

interface GrantFlags {
  stream?: boolean;
  allowStream?: boolean;
  allowHost?: string[];
  allowRead?: string[];
  env?: string[];
  setupHost?: string[];
  setupRead?: string[];
  setupEnv?: string[];
}

export interface DesignFlags extends GrantFlags {
  setup?: string;
  withoutGrants?: boolean;
  unsandboxed?: boolean;
  allowOracles?: boolean;
  timeout?: number;
  concurrency?: number;
  rate?: number;
}

const withAccess = (command: Command): Command =>
  command
    .option('--allow-host <host>', 'a host to reach, as name or name:port; it sees the inputs', repeated)
    .option('--allow-read <dir>', 'a folder to read, such as model weights', repeated)
    .option('--env <var>', 'an environment variable to receive, by name', repeated)
    .option('--setup-host <host>', 'a host for the set-up command, which sees no item', repeated)
    .option('--setup-read <dir>', 'a folder for the set-up command to read', repeated)
    .option('--setup-env <var>', 'a variable for the set-up command', repeated);

/** For a designer: what the design needs. */
export const withAsks = (command: Command): Command =>
  withAccess(
    command
      .optionsGroup('What the design needs (only the keeper can grant it):')
      .option('--stream', 'one process for all items, a line in and a line out')
      .option('--setup <command>', 'a shell command to run once beforehand, such as "npm ci"'),
  );

/** For whoever runs another's design: what it is allowed. */
export const withGrants = (command: Command): Command =>
  withAccess(
    command
      .optionsGroup('Grants:')
      .option('--allow-stream', 'one process for all items; it sees both halves of a pair'),
  ).option('--without-grants', 'run it although something that it asks for is not granted');

export const withPace = (command: Command): Command =>
  command
    .optionsGroup('Running:')
    .option('--timeout <seconds>', 'for one item (default: 60, or what the run had before)', numeric)
    .option('--concurrency <n>', 'how many items at once', numeric)
    .option('--rate <n>', 'at most this many items a minute', numeric)
    .option('--allow-oracles', "give the tasks' oracles what the set says that they need")
    .option('--unsandboxed', 'no sandbox: the design can read and send whatever you can');

export const grantsOf = (flags: GrantFlags) => ({
  grants: { hosts: flags.allowHost, read: flags.allowRead, env: flags.env, stream: flags.stream ?? flags.allowStream },
  setupGrants: { hosts: flags.setupHost, read: flags.setupRead, env: flags.setupEnv },
});

export function asksOf(flags: GrantFlags) {
  const { grants, setupGrants } = grantsOf(flags);
  return { asks: grants, setupAsks: setupGrants };
}

/** The options that ask for the same again. */
export function askWords({ stream, setup, allowHost, allowRead, env, setupHost, setupRead, setupEnv }: DesignFlags) {
  const given = Object.entries({ setup, allowHost, allowRead, env, setupHost, setupRead, setupEnv });
  const flagOf = (name: string) => `--${name.replace(/[A-Z]/, '-$&').toLowerCase()}`;
  const words = given.flatMap(([name, values = []]) => [values].flat().flatMap((value) => [flagOf(name), value]));
  return stream ? ['--stream', ...words] : words;
}
