import { count } from '../../base/text.ts';
import { nameKey } from '../answer.ts';
import { cellsOf } from '../grid.ts';
import { mayDefer } from '../item.ts';
import { isUnwritten } from '../parts.ts';
import { listSeeds } from '../seeds.ts';
import type { Settings } from '../settings.ts';
import { Check, findingsOf, Groups, type Rule } from './finding.ts';

/** What every item needs, whatever its kind, and how items add up to families and pairs. */
export function shapeRule(): Rule {
  const empty = new Check(
    'blocks',
    'empty-set',
    () => 'There is nothing to seal.',
    'Write or import an item. Practice items are public, so they do not count.',
  );
  const noInput = new Check(
    'blocks',
    'missing-input',
    (n) => `${count(n, 'item has', 'items have')} no input.`,
    'Write what a design will be given.',
  );
  const unnamed = new Check(
    'blocks',
    'missing-name',
    (n) => `${count(n, 'item has', 'items have')} no id or no family.`,
    'Give each item both.',
  );
  const repeated = new Check(
    'blocks',
    'repeated-id',
    (n) => `${count(n, 'id is', 'ids are')} repeated.`,
    'Give each item an id of its own.',
  );
  const halved = new Check(
    'blocks',
    'half-pair',
    (n) => `${count(n, 'pair has', 'pairs have')} only one sealed half.`,
    'Write the other half, or take the item out of its pair.',
  );
  const crowded = new Check(
    'blocks',
    'crowded-pair',
    (n) => `${count(n, 'pair has', 'pairs have')} more than two items.`,
    'A pair is one base and one copy. Give the others another pair name.',
  );
  const deferrable = new Check(
    'blocks',
    'control-defers',
    (n) => `${count(n, 'control')} may be deferred.`,
    'A control is a plain case where caution is the failure, so deferring must miss.',
  );
  const lonely = new Check(
    'warns',
    'family-of-one',
    (n) => `${count(n, 'family has', 'families have')} only one item, whose outcome a scorecard gives away.`,
    'Add items to the family, or merge it with another.',
  );
  const respelled = new Check(
    'warns',
    'family-spellings',
    (n) => `${count(n, 'family name is', 'family names are')} spelled in more than one way.`,
    'Each spelling counts as a family of its own. Rename one to the other.',
  );
  const [ids, pairs, families] = [new Groups(), new Groups(), new Groups(2)];
  return {
    add({ item, lead }) {
      if (isUnwritten(item.input)) noInput.fail(lead);
      if (item.id.trim() === '' || item.family.trim() === '') unnamed.fail(lead);
      if (item.control && mayDefer(item)) deferrable.fail(lead);
      ids.add(item.id, lead);
      if (item.practice) return;
      families.add(item.family, lead);
      if (item.kind === 'task' && listSeeds(item.generator?.seeds)?.[1] !== undefined) families.add(item.family, lead);
      if (item.pair !== undefined) pairs.add(item.pair, lead);
    },
    finish() {
      if (families.names.length === 0) empty.fail([]);
      for (const leads of ids.sized((size) => size > 1)) repeated.fail(leads);
      for (const leads of pairs.sized((size) => size !== 2)) (leads.length < 2 ? halved : crowded).fail(leads);
      for (const leads of families.sized((size) => size === 1)) lonely.fail(leads);
      for (const names of Map.groupBy(families.names, nameKey).values()) {
        if (names.length > 1) respelled.fail(names.flatMap((name) => families.get(name) ?? []));
      }
      return findingsOf(empty, noInput, unnamed, repeated, halved, crowded, deferrable, lonely, respelled);
    },
  };
}

export function gridRule(settings: Settings): Rule {
  const cells = cellsOf(settings);
  const undecided = new Check(
    'warns',
    'undecided-cells',
    (n) => `${count(n, 'cell')} of the grid ${n === 1 ? 'is' : 'are'} undecided.`,
    'Keep each one as a pair, or drop it with a reason.',
  );
  const unwritten = new Check(
    'warns',
    'empty-cells',
    (n) => `${count(n, 'kept cell has', 'kept cells have')} no items.`,
    'Write a pair for each, or drop it with a reason.',
  );
  const unexplained = new Check(
    'warns',
    'unexplained-cells',
    (n) => `${count(n, 'dropped cell has', 'dropped cells have')} no reason.`,
    'Say why each makes no trap, so that reviewers can see it was thought about.',
  );
  const written = new Set<string | undefined>();
  return {
    add: ({ item }) => void (item.practice || written.add(item.cell)),
    finish() {
      for (const { name, decision, reason } of cells) {
        if (decision === 'dropped' && !reason?.trim()) unexplained.fail([]);
        if (decision === 'undecided') undecided.fail([]);
        if (decision === 'kept' && !written.has(name)) unwritten.fail([]);
      }
      return findingsOf(undecided, unwritten, unexplained);
    },
  };
}
