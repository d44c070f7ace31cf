import { describeAnswer } from '../traps/answer.ts';
import type { Evidence, Judgement, Outcome } from '../traps/evidence.ts';
import { type TaskDetail, taskDetail } from './task-attempts.ts';

const SHOWN_CHARACTERS = 4000;

/** An attempt as people read it. It can quote sealed text. */
export interface ShownAttempt {
  outcome: Outcome;
  reason: string;
  /** The answer as it was understood or, where none was, what the design printed. */
  answer: string;
  confidence?: number;
  cost?: number;
  stderr?: string;
  tries?: number;
  task?: TaskDetail;
}

export const clipped = (text: string, most = SHOWN_CHARACTERS): string =>
  text.length > most ? `${text.slice(0, most)}…` : text;

export function answerText({ reply = '' }: Evidence, { answer, deferred, done }: Judgement): string {
  if (done) return '(done)';
  if (deferred) return answer ? `(unsure) ${describeAnswer(answer)}` : '(deferred)';
  return answer ? describeAnswer(answer) : reply.trim();
}

export function showAttempt({ evidence, judgement }: { evidence: Evidence; judgement: Judgement }): ShownAttempt {
  const { outcome, reason, confidence, cost } = judgement;
  const { stderr, tries } = evidence;
  return {
    outcome,
    reason,
    answer: clipped(answerText(evidence, judgement)),
    confidence,
    cost,
    stderr: stderr || undefined,
    tries,
    task: taskDetail(evidence, judgement),
  };
}
