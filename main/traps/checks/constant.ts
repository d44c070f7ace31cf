import { type Answer, describeAnswer, normalise } from '../answer.ts';
import type { Form } from '../form.ts';
import { type DecisionItem, mayDefer, type Target } from '../item.ts';
import { meets } from '../target.ts';
import { findAnswer } from '../witness.ts';
import type { Finding, Rule } from './finding.ts';
import type { Reading, TargetReader } from './targets.ts';

/** How many of the commonest targets the search for a constant answer starts from, and tries to combine. */
const STARTS = 8;
const COMBINED = 24;
/** The most comparisons that scoring the candidates may take. */
const BUDGET = 100_000;

/** For each of the commonest targets, an answer that meets it and as many of the next commonest as it can. */
function candidates(common: Reading[], form: Form): Answer[] {
  return common.slice(0, STARTS).flatMap((start) => {
    let answer = start.answer;
    const met: Target[] = [start.target];
    for (const { target } of start.only === undefined ? common : []) {
      const found = findAnswer([...met, target], form, false);
      if (typeof found === 'string') continue;
      answer = found;
      met.push(target);
    }
    return answer ? [answer] : [];
  });
}

/** How many items have each target. A bare value stands as its one answer, normalised. */
type Tally = Map<Reading | string, number>;

function bestConstant(counts: Tally, form: Form, read: TargetReader): { answer: Answer; handled: number } | undefined {
  const others: [Target, number][] = [];
  const ranked: [Reading | string, number][] = [];
  for (const [target, items] of counts) {
    if (typeof target !== 'string') others.push([target.target, items]);
    if (items > 1 || ranked.length < COMBINED) ranked.push([target, items]);
  }
  const common = ranked
    .sort((a, b) => b[1] - a[1])
    .slice(0, COMBINED)
    .flatMap(([target]) => (typeof target === 'string' ? (read(target) ?? []) : target));
  const scores = candidates(common, form)
    .slice(0, Math.ceil(BUDGET / (others.length + 1)))
    .map((answer) => {
      let handled = counts.get(normalise(describeAnswer(answer))) ?? 0;
      for (const [target, items] of others) if (meets(target, answer, form)) handled += items;
      return { answer, handled };
    });
  return scores.sort((a, b) => b.handled - a.handled)[0];
}

/** What a design scores without reading its input. A set of pairs holds it to half. */
export function constantRule(form: Form, read: TargetReader): Rule<DecisionItem> {
  const counts: Tally = new Map();
  let [items, deferrable] = [0, 0];
  const warning = (check: string, who: string, handled: number, hint: string): Finding => ({
    check,
    level: 'warns',
    message: `${who} handles ${handled.toLocaleString('en')} of ${items.toLocaleString('en')} (${Math.round((100 * handled) / items)}%).`,
    hint,
    items: [],
  });
  return {
    add({ item }) {
      if (item.practice) return;
      items++;
      if (mayDefer(item)) deferrable++;
      const target = item.defer === 'required' ? undefined : read(item.target);
      const counted = target && !target.fault ? (target.only ?? target) : undefined;
      if (counted !== undefined) counts.set(counted, (counts.get(counted) ?? 0) + 1);
    },
    finish() {
      const best = bestConstant(counts, form, read);
      return [
        best && best.handled > items / 2
          ? {
              ...warning('constant-answer', 'One constant answer', best.handled, 'Add items with other answers.'),
              detail: `The answer is "${describeAnswer(best.answer)}".`,
            }
          : undefined,
        deferrable > items / 2
          ? warning('always-defer', 'Always deferring', deferrable, 'Add items that must be decided.')
          : undefined,
      ];
    },
  };
}
