import { z } from 'zod';
import type { Answer } from './answer.ts';

export const OUTCOMES = ['handled', 'confidentlyWrong', 'missed', 'void'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const OUTCOME_NAMES: Record<Outcome, string> = {
  handled: 'handled',
  confidentlyWrong: 'confidently wrong',
  missed: 'missed',
  void: 'void',
};

/** What was seen when a design met an item. It is all that judging may use, so anyone can judge it again. */
export const evidenceSchema = z.object({
  /** What the design printed. */
  reply: z.string().optional(),
  /** Why there is no reply. */
  failure: z.enum(['crash', 'timeout', 'empty', 'flood', 'absent', 'harness']).optional(),
  stderr: z.string().optional(),
  /** Given when the first try did not do. */
  tries: z.int().optional(),
});
export type Evidence = z.infer<typeof evidenceSchema>;

export interface Judgement {
  outcome: Outcome;
  /** Which rule decided, in words that quote nothing. */
  reason: string;
  answer?: Answer;
  deferred?: boolean;
  confidence?: number;
  cost?: number;
  tokens?: number;
}

const FAILURES: Record<NonNullable<Evidence['failure']>, string> = {
  crash: 'The design crashed.',
  timeout: 'The design ran out of time.',
  empty: 'The design printed nothing.',
  flood: 'The design printed more than the limit.',
  absent: 'No answer was recorded.',
  harness: 'The harness reported an error.',
};

export const voidJudgement = ({ failure = 'empty' }: Evidence): Judgement => ({
  outcome: 'void',
  reason: FAILURES[failure],
});
