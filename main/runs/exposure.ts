import { count } from '../base/text.ts';
import type { Ledger, Run } from '../custody/ledger.ts';
import { type Manifest, peopleOf, rolesOf } from '../custody/manifest.ts';
import { fingerprint, goesBy, nameWithKey, type Person } from '../custody/person.ts';
import type { Counts } from '../custody/results.ts';
import { sum } from './tally.ts';

/** What one person, or one outside party, has been told of a set. */
export interface Exposure {
  who: string;
  fingerprint?: string;
  roles: string[];
  told: string[];
  runsLeft?: number;
  /** The most that their scorecards could carry. Absent where they have none. */
  bits?: number | 'unbounded';
}

/** The number of ways to share `items` among four outcomes, in bits. */
const splitBits = ({ items }: Pick<Counts, 'items'>) => Math.log2(((items + 1) * (items + 2) * (items + 3)) / 6);

/** A design can choose its counts, so a scorecard carries at most the logarithm of how many it could have been. */
function mostBits(manifest: Manifest, { started, ended }: Run): number {
  if (started.isolation !== 'sandbox' || started.grants.hosts.length > 0) return Number.POSITIVE_INFINITY;
  // An oracle may run the design's code.
  if (started.oracles?.unsandboxed || started.oracles?.hosts.length) return Number.POSITIVE_INFINITY;
  if (!ended) return 0;
  const repairable = manifest.secondAttempt ? (manifest.oracles?.tasks ?? 0) : 0;
  const { families, pairs, controls, items } = manifest;
  const parts = [...families, { items: controls }, { items: ended.withdrawn.length }];
  const passBits = Math.log2((manifest.oracles?.tasks ?? 0) + 1) + Math.log2(repairable + 1);
  const perRepeat = sum(parts, splitBits) + Math.log2(pairs + 1) + passBits;
  const flips = started.repeats > 1 ? Math.log2(items + 1) : 0;
  return Math.min(started.repeats * perRepeat + flips, (2 * items + repairable) * started.repeats);
}

const TOLD_BY_ROLE = {
  sealer: 'wrote every item',
  keeper: 'holds the key, and sees every count',
  reviewer: 'holds a share of the key',
};

const DISCLOSED = {
  inputs: 'was given the inputs',
  items: 'saw the items',
  'design output': "saw a design's output, which can quote inputs",
  family: 'can read the family',
};

/** Who was told what, by the ledger. */
export function exposureOf(ledger: Ledger): Exposure[] {
  const manifest = ledger.set.statement;
  const rows = new Map<string, Exposure>();
  const rowOf = (key: string, first: Pick<Exposure, 'who' | 'fingerprint'>) => {
    if (!rows.has(key)) rows.set(key, { ...first, roles: [], told: [] });
    return rows.get(key) as Exposure;
  };
  const rowOfPerson = (person: Person) =>
    rowOf(nameWithKey(person), { who: person.name, fingerprint: fingerprint(person) });

  for (const person of peopleOf(manifest)) {
    const roles = rolesOf(manifest, person);
    Object.assign(rowOfPerson(person), { roles, told: roles.map((role) => TOLD_BY_ROLE[role]) });
  }
  for (const [key, { person }] of ledger.designers) {
    const runs = [...ledger.runs.values()].filter(
      ({ submission }) => submission && fingerprint(submission.designer) === key,
    );
    const bits = sum(runs, (run) => mostBits(manifest, run));
    const scorecards = count(runs.filter(({ ended }) => ended).length, 'scorecard');
    const free = runs.filter(({ started }) => started.purpose === 'baseline').length;
    Object.assign(rowOfPerson(person), {
      roles: ['designer'],
      told: [
        `${scorecards} from ${count(runs.length, 'run')}${free > 0 ? `, ${free} as a baseline, outside the budget` : ''}`,
      ],
      runsLeft: ledger.runsLeft(person),
      bits: Number.isFinite(bits) ? Math.ceil(bits) : 'unbounded',
    });
  }
  const people = [...peopleOf(manifest), ...[...ledger.designers.values()].map(({ person }) => person)];
  for (const { to, what, family } of ledger.all('disclosure')) {
    const named = people.filter((person) => goesBy(person, to)).map(rowOfPerson);
    const words = family === undefined ? DISCLOSED[what] : `${DISCLOSED[what]} "${family}"`;
    for (const { told } of named.length > 0 ? named : [rowOf(to, { who: to })]) {
      if (!told.includes(words)) told.push(words);
    }
  }
  const outside = [...ledger.runs.values()].filter(({ submission, ended }) => ended && !submission);
  if (outside.length > 0) {
    const told = [`${count(outside.length, 'scorecard')}, for answers that were made outside Trapseal`];
    rows.set('', { who: 'Outside harnesses', roles: [], told, bits: 'unbounded' });
  }
  return [...rows.values()];
}
