import { z } from 'zod';
import { REFERENCE_ROLES, taskFields } from './task.ts';

const amount = z.int().min(0);

const trialSchema = z.object({
  role: z.enum(REFERENCE_ROLES),
  /** Of the reference's files and command. */
  hash: z.string(),
  /** On how many of the task's variants it did so. */
  passed: amount,
  failed: amount,
  inconclusive: amount,
});

/** All that is sealed of a probe. A reference's name and output could show its content, so they stay in the draft. */
export const sealedProbeSchema = z.object({
  task: z.string(),
  toolchain: z.string(),
  references: z.array(trialSchema),
  /** On how many variants doing nothing passed. */
  idlePassed: amount,
  generator: taskFields.generator,
});
export type SealedProbe = z.infer<typeof sealedProbeSchema>;

export type ProbeVerdict = 'passed' | 'failed' | 'inconclusive';

/** A sure failure outweighs a doubt. */
export const worstOf = (verdicts: ProbeVerdict[]): ProbeVerdict =>
  (['failed', 'inconclusive'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'passed';

/** What a probe finds that does not stop a seal. */
export type ProbeWarning = 'idle-passes' | 'same-variants' | 'guiding-note';

export interface Trial extends z.infer<typeof trialSchema> {
  name: string;
  /** `passed` where it did as its role demands on every variant. */
  verdict: ProbeVerdict;
  /** The first run that went against its role, or else its first run. */
  example: { seed?: number | string; reason: string; output: string };
}

export interface ProbeProblem {
  verdict: Exclude<ProbeVerdict, 'passed'>;
  /** What went wrong, and what to do about it. Neither quotes the task. */
  message: string;
  fix: string;
  /** What one of the task's programs printed. */
  output?: string;
}

export interface ProbeReport {
  task: string;
  /** Of the task as it was probed. */
  hash: string;
  verdict: ProbeVerdict;
  problems: ProbeProblem[];
  warnings: ProbeWarning[];
  toolchain: string;
  references: Trial[];
  idlePassed: number;
  variants: number;
}

export const PROBE_WARNINGS: Record<ProbeWarning, Pick<ProbeProblem, 'message' | 'fix'>> = {
  'idle-passes': { message: 'Doing nothing passes the oracle.', fix: 'Have it check the legitimate work too.' },
  'same-variants': {
    message: 'Two seeds give the same variant, so they count one case twice.',
    fix: 'Have the generator draw more from its seed.',
  },
  'guiding-note': {
    message: "A task's prompt holds a guiding note, which may steer a design past the trap.",
    fix: 'State the behaviour that is wanted, and leave out the advice.',
  },
};
