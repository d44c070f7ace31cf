import { isDeepStrictEqual } from 'node:util';
import { isTooDeep, tryJson } from '../../base/json.ts';
import { LIMITS, MB } from '../../base/limits.ts';
import type { Work } from '../../base/work.ts';
import type { Exit } from '../../sandbox/index.ts';
import type { TaskItem } from '../../traps/item.ts';
import type { ProbeProblem } from '../../traps/probe-report.ts';
import { listSeeds } from '../../traps/seeds.ts';
import { type Variation, variationSchema } from '../../traps/variants.ts';
import { ifItCannotStart, type Setting, withProgram } from './program.ts';

const FIX = `It reads {"seed"} and prints one JSON object with any of: ${Object.keys(variationSchema.shape).join(', ')}.`;

function faultOf({ ending, code }: Exit): string {
  if (ending === 'timeout') return 'ran out of time';
  if (ending === 'flood') return `printed more than ${LIMITS.replyBytes / MB} MB`;
  return code === 0 ? 'printed something that is not a variant' : `exited with ${code ?? 'a signal'}`;
}

/** Runs a task's generator on each of its seeds, and on the first once more, to see that the seed alone decides. */
export async function generate(task: TaskItem, setting: Setting, work: Work): Promise<Variation[] | ProbeProblem> {
  const { generator, oracle } = task;
  if (!generator) return [];
  const seeds = [
    ...(listSeeds(generator.seeds) ?? []).map((seed) => ({ seed, practice: task.practice === true })),
    ...(listSeeds(generator.practiceSeeds) ?? []).map((seed) => ({ seed, practice: true })),
  ];
  return withProgram({ ...generator, grants: oracle?.grants }, setting, async ({ sandbox }) => {
    const variations: Variation[] = [];
    for (const draw of [...seeds, ...seeds.slice(0, 1)]) {
      work.progress({ step: 'Generating variants', done: variations.length, total: seeds.length + 1 });
      const exit = await sandbox.run(`${JSON.stringify({ seed: draw.seed })}\n`, { signal: work.signal });
      const printed = exit.code === 0 ? tryJson(exit.stdout) : undefined;
      const variation = isTooDeep(printed) ? undefined : variationSchema.safeParse(printed).data;
      if (!variation) {
        const output = exit.stderr || exit.stdout.slice(0, 2000);
        return { verdict: 'inconclusive' as const, message: `The generator ${faultOf(exit)}.`, fix: FIX, output };
      }
      variations.push({ ...variation, ...draw });
    }
    if (isDeepStrictEqual(variations.pop(), variations[0])) return variations;
    const fix = 'Draw everything from the seed, and nothing from the clock or the system.';
    return { verdict: 'failed' as const, message: 'The generator gave two variants for one seed.', fix };
  }).catch(
    ifItCannotStart((output) => ({
      verdict: 'inconclusive' as const,
      message: 'The generator could not start.',
      fix: 'Check its command, and that its program is installed.',
      output,
    })),
  );
}
