import { zFor } from './distributions.ts';
import { agreeing, bisect, type Estimate, type PValues, sum } from './numeric.ts';
import { signFlipTest } from './sign-flip.ts';

/**
 * One independent unit as two arms met it. Each score is from 0 to 1, and is a fraction where the unit holds
 * repeats. Units count alike unless they carry weights.
 */
export interface PairedUnit {
  first: number;
  second: number;
  weight?: number;
}

export interface PairedComparison {
  units: number;
  /** On how many units each arm scored more than the other. */
  firstAhead: number;
  secondAhead: number;
  /** The first arm's mean less the second's. */
  difference: Estimate;
  p: PValues;
}

const weightOf = ({ weight = 1 }: PairedUnit) => weight;
const gap = ({ first, second }: PairedUnit) => first - second;

/**
 * Tango's score interval. Fractions enter as the shares of disagreeing units that have the same mean and variance
 * (or, where there are none, a larger variance), and weights as Kish's effective number of units.
 */
export function pairedDifference(units: PairedUnit[], level = 0.95): Estimate {
  if (units.length === 0) return { estimate: 0, low: -1, high: 1 };
  const weight = sum(units, weightOf);
  const squares = sum(units, (unit) => weightOf(unit) ** 2);
  const n = weight ** 2 / squares;
  const estimate = sum(units, (unit) => weightOf(unit) * gap(unit)) / weight;
  const variance = sum(units, (unit) => (weightOf(unit) * (gap(unit) - estimate)) ** 2) / squares;
  const disagreeing = Math.min(1, Math.max(Math.abs(estimate), variance + estimate ** 2));
  const behind = (disagreeing - estimate) / 2;
  const score = (shift: number) => {
    const linear = (2 - estimate) * shift - disagreeing;
    const likeliest = (Math.sqrt(Math.max(0, linear ** 2 + 8 * behind * shift * (1 - shift))) - linear) / 4;
    return (estimate - shift) / Math.sqrt((2 * likeliest + shift * (1 - shift)) / n);
  };
  const z = zFor(level);
  return {
    estimate,
    low: bisect((shift) => score(shift) < z, -1, estimate, 50),
    high: bisect((shift) => score(shift) < -z, estimate, 1, 50),
  };
}

export function comparePaired(units: PairedUnit[], level = 0.95): PairedComparison {
  const p = signFlipTest(units.map((unit) => weightOf(unit) * gap(unit)));
  return {
    units: units.length,
    firstAhead: units.filter((unit) => gap(unit) > 1e-12).length,
    secondAhead: units.filter((unit) => gap(unit) < -1e-12).length,
    difference: agreeing(pairedDifference(units, level), p, level),
    p,
  };
}

/** How the two arms' means move together. Zero where either arm never varies. */
export function pairedCorrelation(units: PairedUnit[]): number {
  const weight = sum(units, weightOf);
  const deviations = (arm: 'first' | 'second') => {
    const centre = sum(units, (unit) => weightOf(unit) * unit[arm]) / weight;
    return (unit: PairedUnit) => weightOf(unit) * (unit[arm] - centre);
  };
  const [x, y] = [deviations('first'), deviations('second')];
  const spread = Math.sqrt(sum(units, (unit) => x(unit) ** 2) * sum(units, (unit) => y(unit) ** 2));
  return spread < 1e-12 ? 0 : sum(units, (unit) => x(unit) * y(unit)) / spread;
}
