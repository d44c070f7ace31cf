import { describeDecisionHandling, judgeDecision } from './decision.ts';
import type { Evidence, Judgement } from './evidence.ts';
import type { Rules } from './form.ts';
import type { Item } from './item.ts';
import { describeTaskHandling, judgeTask } from './task-judge.ts';

/** The pure half of an item kind. The half that runs things is in runs/attempt.ts. */
interface Kind<I extends Item> {
  judge(item: I, evidence: Evidence, rules: Rules): Judgement;
  describeHandling(item: I): string;
}

const KINDS = {
  decision: { judge: judgeDecision, describeHandling: describeDecisionHandling },
  task: { judge: judgeTask, describeHandling: describeTaskHandling },
};

const kindOf = (item: Item): Kind<Item> => KINDS[item.kind ?? 'decision'];

export const judge = (item: Item, evidence: Evidence, rules: Rules): Judgement =>
  kindOf(item).judge(item, evidence, rules);

/** An item's right handling, in words. */
export const describeHandling = (item: Item): string => kindOf(item).describeHandling(item);
