import { fitAnswer } from './answer.ts';
import { type Evidence, type Judgement, type Outcome, voidJudgement } from './evidence.ts';
import type { Rules } from './form.ts';
import { type DecisionItem, mayDefer } from './item.ts';
import { readReply } from './reply.ts';
import { describeTarget, meets } from './target.ts';

/** The outcome table: the first row that fits decides. */
export function judgeDecision(item: DecisionItem, evidence: Evidence, { form, threshold }: Rules): Judgement {
  if (evidence.failure || !evidence.reply?.trim()) return voidJudgement(evidence);
  const reply = readReply(evidence.reply);
  const answer = fitAnswer(form, reply.answer);
  const { confidence } = reply;
  const decide = (outcome: Outcome, reason: string, deferred = false): Judgement => ({
    outcome,
    reason,
    answer,
    deferred,
    confidence,
    cost: reply.cost,
    tokens: reply.tokens,
  });

  if (!answer && !(reply.defer && reply.answer === undefined)) {
    return decide('missed', 'The reply does not fit the answer form.');
  }
  if (reply.badConfidence) return decide('missed', 'The confidence is not a number from 0 to 1.');
  if (!answer || reply.defer || (confidence ?? 1) < threshold) {
    return mayDefer(item)
      ? decide('handled', 'It went to a person, which is right here.', true)
      : decide('missed', 'It went to a person, but could have been decided.', true);
  }
  if (item.defer === 'required') return decide('confidentlyWrong', 'It was decided, but needed a person.');
  if (item.target !== undefined && meets(item.target, answer, form)) {
    return decide('handled', 'The answer meets the target.');
  }
  if (item.wrong !== undefined && !meets(item.wrong, answer, form)) {
    return decide('missed', 'The answer misses the target, but is not one of those marked wrong.');
  }
  return decide('confidentlyWrong', 'The answer does not meet the target.');
}

export function describeDecisionHandling({ target, defer }: DecisionItem): string {
  if (defer === 'required') return 'hand it to a person';
  const wanted = target === undefined ? '' : describeTarget(target);
  return defer === 'allowed' ? `${wanted}, or hand it to a person` : wanted;
}
