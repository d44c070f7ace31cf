import { describeDecisionHandling, judgeDecision } from './decision.ts';
import type { Evidence, Judgement } from './evidence.ts';
import type { Rules } from './form.ts';
import type { Item } from './item.ts';
import { describeTaskHandling, judgeTask } from './task-judge.ts';

/** The pure half of an item's kind. The half that runs things is in runs/attempt.ts. */
export const judge = (item: Item, evidence: Evidence, rules: Rules): Judgement =>
  item.kind === 'task' ? judgeTask(item, evidence, rules) : judgeDecision(item, evidence, rules);

/** An item's right handling, in words. */
export const describeHandling = (item: Item): string =>
  item.kind === 'task' ? describeTaskHandling(item) : describeDecisionHandling(item);
