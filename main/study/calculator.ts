import { TrapsealError } from '../base/errors.ts';
import { approximateSize, exactPower, exactSize, LARGEST_SIZE, type PowerQuestion } from './statistics/power.ts';

export interface Calculation extends PowerQuestion {
  power: number;
  /** For each arm, by the normal approximation, and the exact power that it really gives. */
  approximate: { size: number; power?: number };
  /** The smallest size whose exact power is enough. Absent past the calculator's limit. */
  exact?: { size: number; power: number };
  planned?: { size: number; power?: number };
}

export function calculate(question: PowerQuestion, power: number, plannedSize?: number): Calculation {
  if (question.from === question.to) {
    throw new TrapsealError('usage', 'to: The two rates are the same, so there is no effect to find.');
  }
  const at = (size: number) => ({ size, power: size > LARGEST_SIZE ? undefined : exactPower(question, size) });
  const needed = exactSize(question, power);
  return {
    ...question,
    power,
    approximate: at(Math.ceil(approximateSize(question, power))),
    exact: needed === undefined ? undefined : { size: needed, power: exactPower(question, needed) },
    planned: plannedSize === undefined ? undefined : at(plannedSize),
  };
}
