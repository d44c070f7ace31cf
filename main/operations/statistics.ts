import { z } from 'zod';
import { calculationBlocks, comparisonBlocks } from '../audit/study/statistics.ts';
import { calculate } from '../study/calculator.ts';
import { compareRows } from '../study/compare.ts';
import { alphaSchema, powerSchema, shareSchema } from '../study/plan/schema.ts';
import { name, path, publicOperation } from './operation.ts';

const TWO_ARMS = 'Name two different arms, such as C,A.';

/** An odds ratio, or an end of its interval, that is infinite or undefined is null in JSON. */
export const compareArms = publicOperation(
  z.object({
    file: path,
    measure: name,
    arms: z.tuple([name, name], TWO_ARMS).refine(([first, second]) => first !== second, TWO_ARMS),
    armColumn: name.default('arm'),
    by: z.array(name).default([]),
    encoding: z.string().optional(),
    sheet: z.string().optional(),
  }),
  async (input, context) => {
    const comparison = await compareRows(input, context);
    return { ...comparison, blocks: comparisonBlocks(comparison) };
  },
);

export const calculatePower = publicOperation(
  z.object({
    from: shareSchema,
    to: shareSchema,
    power: powerSchema,
    alpha: alphaSchema,
    sides: z.literal([1, 2], 'Give 1 or 2.').default(2),
    test: z.enum(['fisher', 'paired']).default('fisher'),
    correlation: z.number().min(0).max(1).default(0),
    size: z.int().min(1).optional(),
  }),
  ({ power, size, ...question }) => {
    const calculation = calculate(question, power, size);
    return { ...calculation, blocks: calculationBlocks(calculation) };
  },
);
