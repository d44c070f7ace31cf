import { Observations } from '../../main/study/observations.ts';
import { planSchema } from '../../main/study/plan/schema.ts';

/** A small valid plan, as data. JSON is YAML too, so `JSON.stringify` makes a plan's text of it. */
export const planWith = (fields) => ({
  name: 'plan',
  question: 'Does it help?',
  falsifiedBy: 'It does not.',
  design: 'design.trapsub',
  arms: [{ name: 'A' }, { name: 'C', instructions: 'check' }],
  hypotheses: [{ name: 'H1', measure: 'trap rate', arm: 'C', below: 'A' }],
  size: 'all',
  cap: 100,
  claims: [
    ...(fields?.margins ? [{ when: 'harm', say: 'Harm.' }] : []),
    { when: { H1: 'holds' }, say: 'It helps.' },
    { when: 'otherwise', say: 'It does not help.' },
  ],
  ...fields,
});

export const parsedPlan = (fields) => planSchema.parse(planWith(fields));

const JUDGEMENTS = {
  '.': { outcome: 'handled' },
  x: { outcome: 'confidentlyWrong' },
  d: { outcome: 'missed', deferred: true },
  v: { outcome: 'void' },
};

/**
 * A finished batch. Each stratum gives, for each arm, a letter an attempt: `.` handled, `x` trapped, `d` deferred,
 * `v` void; or a list of such strings, one for each designer. Strata have variants of their own unless given `items`.
 */
export function observed(strata, itemAt = () => ({})) {
  let next = 0;
  const cells = strata.flatMap(({ arms, items, sameAsBase, cost, ...facts }, at) => {
    const stratum = { name: `stratum ${at}`, apart: false, arms: Object.keys(arms), ...facts };
    const places = items ?? Array.from(Object.values(arms).flat()[0], () => next++);
    return Object.entries(arms).flatMap(([arm, designers]) =>
      [designers].flat().map((marks, designer) => ({
        ...{ stratum, arm, submission: `${arm} ${designer}`, items: places, sameAsBase: arm === sameAsBase },
        ...{ marks, cost },
      })),
    );
  });
  const length = Math.max(...cells.flatMap(({ items }) => items)) + 1;
  const observations = new Observations(
    Array.from({ length }, (_, at) => ({ id: `${at}`, family: 'all', ...itemAt(at) })),
    cells,
  );
  for (const cell of observations.cells) {
    for (const [at, mark] of [...cell.marks].entries())
      observations.mark(cell, at, { ...JUDGEMENTS[mark], cost: cell.cost });
  }
  return observations;
}

/** `trapped` of `size` attempts. */
export const marks = (trapped, size, mark = 'x') => mark.repeat(trapped).padEnd(size, '.');
