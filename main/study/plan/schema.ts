import { z } from 'zod';
import { LIMITS } from '../../base/limits.ts';
import { listSeeds } from '../../traps/seeds.ts';
import { MEASURES } from '../measures.ts';

const spelled = <Schema extends z.ZodType>(respell: (text: string) => unknown, schema: Schema) =>
  z.preprocess((value) => (typeof value === 'string' ? respell(value.trim()) : value), schema);

/** One of some words, in any letter case: `Trap rate`, `trap_rate` and `trapRate` are one. */
function word<const Words extends readonly [string, ...string[]]>(words: Words) {
  const letters = (text: string) => text.toLowerCase().replace(/[\s_-]/g, '');
  return spelled((text) => words.find((each) => letters(each) === letters(text)) ?? text, z.enum(words));
}

const SHARE = 'Write a share such as 25% or 0.25.';
export const shareSchema = spelled(
  (text) => (/^\d*\.?\d+ ?%?$/.test(text) ? Number.parseFloat(text) / (text.endsWith('%') ? 100 : 1) : text),
  z.number(SHARE).min(0, SHARE).max(1, SHARE),
);

export const alphaSchema = shareSchema
  .refine((alpha) => alpha >= 1e-6 && alpha <= 0.25, 'Give a level such as 0.05.')
  .default(0.05);
export const powerSchema = shareSchema
  .refine((power) => power >= 0.5 && power <= 0.9999, 'Give a power from 50% to 99.99%.')
  .default(0.8);

const words = z.string().trim().min(1, 'It is empty.');
const name = z.preprocess((value) => (typeof value === 'number' ? String(value) : value), words.max(200));
const names = z.preprocess(
  (value) => (Array.isArray(value) || value === undefined ? value : [value]),
  z.array(name).min(1),
);
const count = z.int().min(1).max(LIMITS.studyAttempts);
const measure = word(MEASURES);
const orName = (value: unknown) => (typeof value === 'object' ? value : { name: value });

export const seedsSchema = z
  .preprocess((value) => [value].flat().join(', '), z.string())
  .refine((seeds) => listSeeds(seeds)?.length, 'Write seeds such as 101-200, or 1-10, 15.');

const generateSchema = z.strictObject({
  base: name,
  line: words.includes('{trap}', "The line must hold {trap}, which stands for the trap's name."),
  top: count.default(3),
  fallRate: shareSchema.default(0.2),
  attempts: count.default(10),
  maxLength: count.default(1500),
});

const armSchema = z.strictObject({
  name,
  design: words.optional(),
  instructions: z.string().optional(),
  file: words.optional(),
  generate: generateSchema.optional(),
  designers: names.optional(),
});

const modelSchema = z.strictObject({
  name,
  params: z.record(z.string(), z.json()).optional(),
  /** Never pooled with the others, and outside the inclusion rule. */
  apart: z.boolean().default(false),
  jobs: names.optional(),
  arms: names.optional(),
});

const includeSchema = z.strictObject({
  attempts: count.default(30),
  trapRate: shareSchema.default(0.25),
  top: count.default(6),
  atLeast: count.default(3),
});

const strataSchema = z.strictObject({
  models: z.array(z.preprocess(orName, modelSchema)).min(1).max(100).optional(),
  jobs: z
    .array(z.preprocess(orName, z.strictObject({ name, families: names.optional() })))
    .min(1)
    .max(100)
    .optional(),
  include: includeSchema.optional(),
});

const hypothesisSchema = z
  .strictObject({ name, measure, arm: name, below: name.optional(), above: name.optional() })
  .refine(({ below, above }) => (below === undefined) !== (above === undefined), 'Give either "below" or "above".');

const marginSchema = z.strictObject({ name, measure, arm: name, against: name, points: z.number().gt(0).lt(100) });

const conditionSchema = z.union(
  [
    z.strictObject({ attempts: count }),
    z.strictObject({ holds: name, holm: z.boolean().default(false) }),
    z.strictObject({ within: name, by: word(['bound', 'estimate']).default('bound') }),
  ],
  'A condition is "attempts: N", "holds: HYPOTHESIS" or "within: MARGIN".',
);

const claimSchema = z.strictObject({
  when: z.union(
    [word(['harm', 'otherwise']), z.record(z.string(), word(['holds', 'fails']))],
    'Write "harm", "otherwise", or results such as { H1: holds, H2: fails }.',
  ),
  say: words,
});

const size = z.union([count, word(['all'])], 'Give a number of attempts, or "all" for every variant once.');

export const planSchema = z.strictObject({
  name,
  question: words,
  falsifiedBy: words,
  design: words.optional(),
  arms: z.array(armSchema).min(2, 'A study needs two arms or more.').max(26),
  strata: strataSchema.default({}),
  seeds: seedsSchema.optional(),
  practice: z.strictObject({ attempts: count }).optional(),
  measures: z
    .array(measure)
    .min(1)
    .default([...MEASURES]),
  hypotheses: z.array(hypothesisSchema).min(1, 'State at least one hypothesis.').max(10),
  margins: z.array(marginSchema).max(6).default([]),
  test: word(['paired', 'fisher']).default('paired'),
  alpha: alphaSchema,
  sides: z.literal([1, 2]).default(2),
  holm: names.optional(),
  size,
  cap: spelled((text) => Number(text.replace(/^\p{Sc}\s*/u, '')), z.number('Give an amount.').positive()),
  expect: z
    .strictObject({ from: shareSchema, to: shareSchema, power: powerSchema })
    .refine(({ from, to }) => from !== to, 'The two rates are the same, so there is no effect to find.')
    .optional(),
  display: z.strictObject({ headline: name, conditions: z.array(conditionSchema).min(1).max(20) }).optional(),
  later: z.strictObject({ arms: names.optional(), size: size.optional() }).optional(),
  claims: z.array(claimSchema).min(1, 'Give at least one sentence.').max(100),
  confounds: z.array(words).default([]),
});

export type Plan = z.infer<typeof planSchema>;
export type Arm = Plan['arms'][number];
export type Hypothesis = Plan['hypotheses'][number];
export type Margin = Plan['margins'][number];
export type Condition = z.infer<typeof conditionSchema>;
export type Claim = z.infer<typeof claimSchema>;

/** A place in a plan: its keys and list positions. */
export type Place = PropertyKey[];

export interface Problem {
  level: 'blocks' | 'warns';
  at: Place;
  message: string;
}

export const blocks = (at: Place, message: string): Problem => ({ level: 'blocks', at, message });
export const warns = (at: Place, message: string): Problem => ({ level: 'warns', at, message });

/** Problems, among the falsy values of checks that found none. */
export type Found = (Problem | false | '' | undefined)[];
export const found = (all: Found): Problem[] => all.filter((problem): problem is Problem => Boolean(problem));

export const armNamed = (plan: Plan, wanted: string): Arm | undefined => plan.arms.find((arm) => arm.name === wanted);

/** The arm that a hypothesis or a margin holds its own against. */
export const rivalOf = (test: Hypothesis | Margin): string =>
  'against' in test ? test.against : ((test.below ?? test.above) as string);

/** The hypothesis whose numbers stand for each job and each later batch. */
export const headlineOf = ({ hypotheses, display }: Plan): Hypothesis =>
  (hypotheses.find(({ name }) => name === display?.headline) ?? hypotheses[0]) as Hypothesis;

export const needsPractice = ({ strata, arms }: Plan): boolean =>
  strata.include !== undefined || arms.some(({ generate }) => generate);
