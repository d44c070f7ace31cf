import { count } from '../../base/text.ts';
import { percent, points, pValue, span } from '../figures.ts';
import { attemptsIn } from '../layout.ts';
import type { Observations } from '../observations.ts';
import { type Figures, fillIn, isAboutHarm, rowThatFits } from '../plan/claims.ts';
import type { Claim, Hypothesis, Margin, Plan } from '../plan/schema.ts';
import { sum } from '../statistics/numeric.ts';
import type { Contrast } from './contrast.ts';
import { type Decided, decide, type MarginTrial, pooledCells, tryHypothesis, tryMargin } from './tests.ts';

export interface Verdict {
  hypotheses: (Hypothesis & Decided)[];
  margins: (Margin & MarginTrial)[];
  claim: {
    /** Of the plan's table, from 1. */
    row: number;
    sentence: string;
    harm: boolean;
    /** Goes wherever the sentence goes. */
    caveat?: string;
  };
}

const UNMEASURED = '(not measured)';

const figuresOf = ({ arm, rival, difference, reduction }: Contrast, p: number): Figures => ({
  before: percent(rival.estimate),
  after: percent(arm.estimate),
  difference: points(difference.estimate),
  interval: span(difference, points),
  reduction: reduction ? percent(reduction.estimate) : UNMEASURED,
  reductionInterval: reduction ? span(reduction, percent) : UNMEASURED,
  p: pValue(p),
});

function caveatOf(contrasts: (Contrast | undefined)[], voids: number): string | undefined {
  const sizes = contrasts.find((each) => each?.groups?.thin)?.groups?.sizes;
  const caveats = [
    sizes && `This is thin evidence about a method: ${sizes[0]} against ${sizes[1]} designers.`,
    contrasts.some((each) => each?.voids) &&
      `${count(voids, 'attempt was', 'attempts were')} void, and the figures take the worst case for them.`,
  ];
  return caveats.filter(Boolean).join(' ') || undefined;
}

/** The pooled tests of a finished batch, and the one sentence that the plan then allows. */
export function verdictOf(plan: Plan, observations: Observations, date: string): Verdict {
  const pooled = (test: Hypothesis | Margin) => pooledCells(observations.cells, test);
  const hypotheses = decide(
    plan.hypotheses.map((each) => ({ ...each, ...tryHypothesis(plan, observations, pooled(each), each) })),
    ({ name }) => plan.holm?.includes(name) ?? true,
    plan.alpha,
  );
  const margins = plan.margins.map((each) => ({ ...each, ...tryMargin(plan, observations, pooled(each), each) }));
  const all = [...hypotheses, ...margins];

  const cells = observations.cells.filter(({ stratum }) => !stratum.apart);
  const voids = sum(cells, ({ seen }) => sum(seen, ({ outcome }) => Number(outcome === 'void')));
  const values = new Map(Object.entries({ n: attemptsIn(cells).toLocaleString('en'), date }));
  for (const each of all) {
    if (!each.contrast) continue;
    const p = 'p' in each ? (each.adjustedP ?? each.p) : each.contrast.p.twoSided;
    for (const [figure, text] of Object.entries(figuresOf(each.contrast, p)))
      values.set(`${each.name}.${figure}`, text);
  }
  const row = rowThatFits(plan, new Set(all.filter(({ holds }) => holds).map(({ name }) => name)));
  const claim = plan.claims[row] as Claim;
  return {
    hypotheses,
    margins,
    claim: {
      row: row + 1,
      sentence: fillIn(claim.say, (key) => values.get(key) ?? UNMEASURED),
      harm: isAboutHarm(plan, claim),
      caveat: caveatOf(
        all.map(({ contrast }) => contrast),
        voids,
      ),
    },
  };
}
