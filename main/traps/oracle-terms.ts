import { z } from 'zod';
import { count } from '../base/text.ts';
import type { Item } from './item.ts';

const names = z.array(z.string());
const amount = z.int().min(0);

/** What the oracles of a set's tasks need of the computer that runs them. It is public, and says no more of a task. */
export const oracleTermsSchema = z.object({
  tasks: amount,
  /** How many of the tasks' oracles run so. */
  unsandboxed: amount,
  serial: amount,
  hosts: names,
  read: names,
  env: names,
});
export type OracleTerms = z.infer<typeof oracleTermsSchema>;

const ACCESS = ['hosts', 'read', 'env'] as const;

/** Gives back `terms` for an item that is not a task. */
export function withOracleOf(terms: OracleTerms | undefined, item: Item): OracleTerms | undefined {
  if (item.kind !== 'task') return terms;
  const { unsandboxed, serial, grants } = item.oracle ?? {};
  const joined = (kind: (typeof ACCESS)[number]) =>
    [...new Set([...(terms?.[kind] ?? []), ...(grants?.[kind] ?? [])])].sort();
  return {
    tasks: (terms?.tasks ?? 0) + 1,
    unsandboxed: (terms?.unsandboxed ?? 0) + (unsandboxed ? 1 : 0),
    serial: (terms?.serial ?? 0) + (serial ? 1 : 0),
    hosts: joined('hosts'),
    read: joined('read'),
    env: joined('env'),
  };
}

export const oracleTermsOf = (items: Item[]): OracleTerms | undefined => items.reduce(withOracleOf, undefined);

/** The terms as they hold in a run: one that is made without a sandbox has none for its oracles either. */
export const termsUnder = (isolation: string, terms: OracleTerms | undefined): OracleTerms | undefined =>
  terms && isolation === 'unsandboxed' ? { ...terms, unsandboxed: terms.tasks } : terms;

/** What goes beyond a closed sandbox, as phrases that follow "The oracles". */
export function oracleNeeds(terms: OracleTerms | undefined): string[] {
  if (!terms) return [];
  const { unsandboxed, hosts, read, env } = terms;
  return [
    unsandboxed > 0 && `run with no sandbox in ${count(unsandboxed, 'task')}`,
    hosts.length > 0 && `reach ${hosts.join(', ')}`,
    read.length > 0 && `read ${read.join(', ')}`,
    env.length > 0 && `receive ${env.map((name) => `$${name}`).join(', ')}`,
  ].filter((need) => need !== false);
}

export function describeOracles(terms: OracleTerms): string {
  const needs = oracleNeeds(terms);
  const serial = terms.serial > 0 ? [`run one at a time in ${count(terms.serial, 'task')}`] : [];
  const sandboxed = terms.unsandboxed === 0 ? [needs.length === 0 ? 'sandboxed, with no grants' : 'sandboxed'] : [];
  return [...sandboxed, ...needs, ...serial].join('; ');
}

export const isWithinTerms = (asked: OracleTerms, allowed: OracleTerms | undefined): boolean =>
  (asked.unsandboxed === 0 || (allowed?.unsandboxed ?? 0) > 0) &&
  ACCESS.every((kind) => asked[kind].every((name) => allowed?.[kind].includes(name)));
