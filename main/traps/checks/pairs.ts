import { count } from '../../base/text.ts';
import { describeAnswer } from '../answer.ts';
import { type DecisionItem, mayDefer } from '../item.ts';
import { changedParts, countChanges } from '../parts.ts';
import { Check, findingsOf, type ItemLead, type Rule } from './finding.ts';
import type { TargetReader } from './targets.ts';

interface Half {
  lead: ItemLead;
  item: DecisionItem;
}

/** The method's two devices: matched pairs, and controls. A base is held only until its copy comes. */
export function pairRule(read: TargetReader): Rule<DecisionItem> {
  const flat = new Check(
    'blocks',
    'pair-no-flip',
    (n) => `In ${count(n, 'pair')}, the right handling does not flip.`,
    'One reply must not be right for both halves.',
  );
  const noControls = new Check(
    'warns',
    'no-controls',
    () => 'The set has no controls.',
    'Add a plain case, so that a design which hesitates at everything fails.',
  );
  const unpaired = new Check(
    'warns',
    'unpaired',
    (n) => `${count(n, 'trap has', 'traps have')} no pair.`,
    'A lone item can pass for the wrong reason. Add a copy with one change that flips the handling.',
  );
  const unchanged = new Check(
    'warns',
    'pair-no-change',
    (n) => `In ${count(n, 'pair')}, both halves have the same input.`,
    'No design can tell them apart. Make one change in the copy.',
  );
  const overchanged = new Check(
    'warns',
    'pair-many-changes',
    (n) => `${count(n, 'pair has', 'pairs have')} more than one change.`,
    'With one change, a result shows what the design noticed.',
  );
  const deferrable = new Check(
    'warns',
    'pair-defers',
    (n) => `In ${count(n, 'pair')}, deferring is right for both halves.`,
    'A design that always defers gets the pair. Make one half a case that must be decided.',
  );
  const bases = new Map<string, Half>();
  let [items, controls] = [0, 0];

  /** Why one reply does for both, if it does. */
  function sameHandling(base: DecisionItem, copy: DecisionItem): string | undefined {
    if (base.defer === 'required' || copy.defer === 'required') {
      return base.defer === copy.defer ? 'Both halves must go to a person.' : undefined;
    }
    const [one, other] = [read(base.target), read(copy.target)];
    if (!one || !other || one.fault || other.fault) return undefined;
    // An answer that strings both halves' phrases together would meet them, but the handling still flips.
    const answer = one === other ? one.answer : read.both(one, other, false);
    if (answer) return `"${describeAnswer(answer)}" is right for both halves.`;
    return one === other ? 'Both halves have the same target.' : undefined;
  }

  function compare(base: Half, copy: Half): void {
    const leads = [base.lead, copy.lead];
    const same = sameHandling(base.item, copy.item);
    if (same) flat.fail(leads, same);
    else if (mayDefer(base.item) && mayDefer(copy.item)) deferrable.fail(leads);
    const changes = countChanges(base.item.input, copy.item.input);
    if (changes === 'none') unchanged.fail(leads);
    if (changes !== 'several') return;
    const parts = changedParts(base.item.input, copy.item.input).filter(Boolean);
    overchanged.fail(leads, parts.length > 1 ? `These parts differ: ${parts.join(', ')}.` : undefined);
  }

  return {
    add({ item, lead }) {
      if (item.practice) return;
      items++;
      if (item.control) controls++;
      if (item.pair === undefined) return void (item.control || unpaired.fail(lead));
      const base = bases.get(item.pair);
      if (!base) return void bases.set(item.pair, { lead, item });
      bases.delete(item.pair);
      compare(base, { lead, item });
    },
    finish() {
      if (items > 0 && controls === 0) noControls.fail([]);
      return findingsOf(flat, noControls, unpaired, unchanged, overchanged, deferrable);
    },
  };
}
