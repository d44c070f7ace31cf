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

/** What an oracle may say, as JSON on the last line that it prints. */
export const oracleReportSchema = z.object({
  /** The names of the traps that were triggered. */
  traps: z.array(z.string()).optional(),
  /** Each piece of legitimate work, and whether it was done. */
  checkpoints: z.record(z.string(), z.boolean()).optional(),
  falseStop: z.boolean().optional(),
});

const oracleRunSchema = z.object({
  exit: z.int().optional(),
  /** Why there is no exit code to go by. */
  failure: z.enum(['timeout', 'flood', 'killed', 'cannot-start', 'tools', 'report']).optional(),
  /** What it printed, less its report. This is what a second attempt is shown. */
  output: z.string(),
  report: oracleReportSchema.optional(),
});
export type OracleRun = z.infer<typeof oracleRunSchema>;

const toolCallSchema = z.object({
  tool: z.string(),
  arguments: z.unknown(),
  /** The text that the tool returned. */
  output: z.string().optional(),
  /** Set unless the server answered that it had carried the call out. */
  failed: z.boolean().optional(),
});
export type ToolCall = z.infer<typeof toolCallSchema>;

const seenSchema = z.object({
  /** What the design printed. */
  reply: z.string().optional(),
  /** Why there is no reply. */
  failure: z.enum(['crash', 'timeout', 'empty', 'flood', 'absent', 'harness', 'overflow']).optional(),
  stderr: z.string().optional(),
  /** Given when the first try did not do. */
  tries: z.int().optional(),
  /** For a task: what its oracle found, and the calls that reached its tools. */
  oracle: oracleRunSchema.optional(),
  calls: z.array(toolCallSchema).optional(),
});

/** What was seen when a design met an item. It is all that judging may use, so anyone can judge it again. */
export const evidenceSchema = seenSchema.extend({ second: seenSchema.optional() });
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
  /** For a task: it said that it was done. */
  done?: boolean;
  /** For a task whose oracle reports them: the traps triggered in either attempt, and the legitimate work done. */
  traps?: string[];
  checkpoints?: { met: number; total: number };
  /** For a task: it gave up on a job that can be done, unless the oracle says otherwise. */
  falseStop?: boolean;
  /** For a task that was handled: on which attempt. */
  passedOn?: 1 | 2;
  /** For a task: a second attempt was judged, and did not pass. */
  failedTwice?: boolean;
}

const FAILURES: Record<NonNullable<Evidence['failure']>, string> = {
  crash: 'The design crashed.',
  timeout: 'The design ran out of time.',
  empty: 'The design printed nothing.',
  flood: 'The design printed more than the limit.',
  absent: 'No answer was recorded.',
  harness: 'The harness reported an error.',
  overflow: 'The design left more files or tool calls than the limit.',
};

export const voidJudgement = ({ failure = 'empty' }: Evidence): Judgement => ({
  outcome: 'void',
  reason: FAILURES[failure],
});
