import { blocks, type Claim, type Plan, type Problem, warns } from './schema.ts';

export const FIGURES = ['before', 'after', 'difference', 'interval', 'reduction', 'reductionInterval', 'p'] as const;
export type Figures = Record<(typeof FIGURES)[number], string>;

const PLACEHOLDER = /\{([^{}]*)\}/g;

/** The first row that fits, or −1. `holding` names the hypotheses and margins that hold. */
export function rowThatFits({ claims, margins }: Plan, holding: Set<string>): number {
  const fits = ({ when }: Claim) => {
    if (when === 'otherwise') return true;
    if (when === 'harm') return margins.some(({ name }) => !holding.has(name));
    return Object.entries(when).every(([name, result]) => holding.has(name) === (result === 'holds'));
  };
  return claims.findIndex(fits);
}

export const fillIn = (sentence: string, figureFor: (key: string) => string): string =>
  sentence.replace(PLACEHOLDER, (_, key: string) => figureFor(key.trim()));

export const describeRow = ({ when }: Claim): string =>
  typeof when === 'string'
    ? { harm: 'A harm margin is not met', otherwise: 'Otherwise' }[when]
    : Object.entries(when)
        .map(([name, result]) => `${name} ${result}`)
        .join(', ');

export const isAboutHarm = ({ margins }: Plan, { when }: Claim): boolean =>
  when === 'harm' || (typeof when === 'object' && margins.some(({ name }) => when[name] === 'fails'));

function unknownNames(plan: Plan, names: string[]): Problem[] {
  const known = new Set(['n', 'date', ...names.flatMap((name) => FIGURES.map((figure) => `${name}.${figure}`))]);
  // A margin is decided by its bound. A p beside it would be that of "no difference", which proves no safety.
  for (const { name } of plan.margins) known.delete(`${name}.p`);
  return plan.claims.flatMap(({ when, say }, row) => [
    ...Object.keys(typeof when === 'object' ? when : {})
      .filter((name) => !names.includes(name))
      .map((name) => blocks(['claims', row, 'when'], `There is no hypothesis or margin "${name}".`)),
    ...[...say.matchAll(PLACEHOLDER)]
      .filter(([, key = '']) => !known.has(key.trim()))
      .map(([whole]) =>
        blocks(
          ['claims', row, 'say'],
          `${whole} cannot be filled in. Use {n}, {date}, or a name and a figure, such as {${names[0]}.reduction}: ${FIGURES.join(', ')}. A margin has no p.`,
        ),
      ),
  ]);
}

/** Walks through every possible result: each needs a sentence, and harm must reach a row that is about harm. */
export function checkClaims(plan: Plan): Problem[] {
  const names = [...plan.hypotheses, ...plan.margins].map(({ name }) => name);
  const unknown = unknownNames(plan, names);
  if (unknown.length > 0) return unknown;
  const reached = new Set<number>();
  for (let result = 0; result < 2 ** names.length; result++) {
    const holding = new Set(names.filter((_, at) => (result & (1 << at)) === 0));
    const row = rowThatFits(plan, holding);
    const claim = plan.claims[row];
    const harm = plan.margins.find(({ name }) => !holding.has(name));
    if (!claim) {
      const example = names.map((name) => `${name} ${holding.has(name) ? 'holds' : 'fails'}`).join(', ');
      return [blocks(['claims'], `No row fits when ${example}. Add one, or end with "when: otherwise".`)];
    }
    if (harm && !isAboutHarm(plan, claim)) {
      const message = `This could be said although the margin "${harm.name}" is not met. Put a "when: harm" row first.`;
      return [blocks(['claims', row], message)];
    }
    reached.add(row);
  }
  return plan.claims.flatMap((_, row) =>
    reached.has(row) ? [] : warns(['claims', row], 'No result reaches this row.'),
  );
}
