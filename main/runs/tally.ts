import type { Standing } from '../custody/ledger.ts';
import type { Manifest } from '../custody/manifest.ts';
import type { Bar, Counts, RepeatCounts, Results } from '../custody/results.ts';
import { type Judgement, OUTCOMES, type Outcome } from '../traps/evidence.ts';
import type { Item } from '../traps/item.ts';
import { passRates } from './tasks/pass-rates.ts';

export const noCounts = (): Counts => ({ items: 0, handled: 0, confidentlyWrong: 0, missed: 0, void: 0 });

function add(counts: Counts, outcome: Outcome): void {
  counts.items++;
  counts[outcome]++;
}

export const sum = <T>(values: T[], of: (value: T) => number): number =>
  values.reduce((total, value) => total + of(value), 0);

/** A run's outcomes, and the one place where they become counts. What was never answered is void. */
export class Tally {
  readonly items: Item[];
  readonly repeats: number;
  /** As the design reported them. They are the design's own words, so they never reach a scorecard. */
  cost = 0;
  tokens = 0;
  /** For each repeat and item: 0 for no attempt, else one more than the outcome's place in `OUTCOMES`. */
  readonly #outcomes: Uint8Array;
  /** The slots of tasks that passed on their second attempt, where the set allows one. */
  readonly #repaired: Set<number> | undefined;

  constructor(items: Item[], repeats: number, { secondAttempt }: Pick<Manifest, 'secondAttempt'> = {}) {
    this.#repaired = secondAttempt ? new Set() : undefined;
    this.items = items;
    this.repeats = repeats;
    this.#outcomes = new Uint8Array(items.length * repeats);
  }

  mark(item: number, repeat: number, { outcome, passedOn, cost = 0, tokens = 0 }: Judgement): void {
    this.#outcomes[repeat * this.items.length + item] = OUTCOMES.indexOf(outcome) + 1;
    if (passedOn === 2) this.#repaired?.add(repeat * this.items.length + item);
    this.cost += cost;
    this.tokens += tokens;
  }

  has(item: number, repeat: number): boolean {
    return this.#outcomes[repeat * this.items.length + item] !== 0;
  }

  /** A slot numbers the attempts of a run, repeat by repeat. */
  placeOf(slot: number): { item: number; repeat: number } {
    return { item: slot % this.items.length, repeat: Math.floor(slot / this.items.length) };
  }

  unanswered(): number[] {
    return [...this.#outcomes.keys()].filter((slot) => this.#outcomes[slot] === 0);
  }

  outcome(item: number, repeat: number): Outcome {
    return OUTCOMES[(this.#outcomes[repeat * this.items.length + item] ?? 0) - 1] ?? 'void';
  }

  flips(item: number): boolean {
    for (let repeat = 1; repeat < this.repeats; repeat++) {
      if (this.outcome(item, repeat) !== this.outcome(item, 0)) return true;
    }
    return false;
  }

  #countTasks(repeat: number): RepeatCounts['tasks'] {
    const tasks = { total: 0, passedFirst: 0, passedSecond: 0 };
    for (const [index, { kind }] of this.items.entries()) {
      if (kind !== 'task') continue;
      tasks.total++;
      const repaired = this.#repaired?.has(repeat * this.items.length + index);
      if (this.outcome(index, repeat) === 'handled') tasks[repaired ? 'passedSecond' : 'passedFirst']++;
    }
    const { passedSecond, ...firstOnly } = tasks;
    return tasks.total === 0 ? undefined : this.#repaired ? tasks : firstOnly;
  }

  #countRepeat(repeat: number, names: string[], standing: Standing): RepeatCounts {
    const [burnedFamilies, withdrawnItems] = [new Set(standing.burned), new Set(standing.withdrawn)];
    const families = new Map(names.map((name) => [name, { name, ...noCounts() }]));
    const pairs = new Map<string, boolean>();
    const [total, controls, unseen, burned, withoutWithdrawn] = [
      noCounts(),
      noCounts(),
      noCounts(),
      noCounts(),
      noCounts(),
    ];
    for (const [index, { family, pair, control }] of this.items.entries()) {
      const outcome = this.outcome(index, repeat);
      add(total, outcome);
      add(families.get(family) ?? noCounts(), outcome);
      add(burnedFamilies.has(family) ? burned : unseen, outcome);
      if (control) add(controls, outcome);
      if (!withdrawnItems.has(index)) add(withoutWithdrawn, outcome);
      if (pair !== undefined) pairs.set(pair, (pairs.get(pair) ?? true) && outcome === 'handled');
    }
    const rows = [...families.values()];
    const tasks = this.#countTasks(repeat);
    return {
      total,
      families: rows,
      pairs: { total: pairs.size, handled: sum([...pairs.values()], Number) },
      wholeFamilies: { total: rows.length, handled: rows.filter(({ items, handled }) => items === handled).length },
      controls,
      ...(tasks && { tasks }),
      ...(burnedFamilies.size > 0 && { unseen, burned }),
      ...(withdrawnItems.size > 0 && { withoutWithdrawn }),
    };
  }

  results(families: Pick<Manifest['families'][number], 'name'>[], standing: Standing): Results {
    const names = families.map(({ name }) => name);
    const repeats = Array.from({ length: this.repeats }, (_, repeat) => this.#countRepeat(repeat, names, standing));
    const cautious =
      2 * sum(repeats, ({ controls }) => controls.handled) < sum(repeats, ({ controls }) => controls.items);
    const flipped = this.items.filter((_, item) => this.flips(item)).length;
    const tasks = repeats[0]?.tasks && totalOver(repeats).tasks;
    return {
      verdict: cautious ? 'inconclusive' : 'scored',
      repeats,
      flipped,
      ...(tasks && { passRates: passRates(tasks) }),
    };
  }
}

/** Adds up values of one shape: numbers are summed at any depth, and all else is taken from the first. */
function addUp(values: unknown[]): unknown {
  const [first] = values;
  if (typeof first === 'number') return sum(values, Number);
  if (typeof first !== 'object' || first === null) return first;
  const at = (key: string | number) => addUp(values.map((value) => (value as Record<string, unknown>)[key]));
  if (Array.isArray(first)) return first.map((_, index) => at(index));
  return Object.fromEntries(Object.keys(first).map((key) => [key, at(key)]));
}

/** The counts of all repeats together. */
export const totalOver = (repeats: RepeatCounts[]): RepeatCounts => addUp(repeats) as RepeatCounts;

/** On average over the repeats. A void could hide a wrong answer, so it counts as one against the limit on those. */
export function meetsBar({ verdict, repeats }: Results, bar: Bar): boolean {
  const mean = (of: (repeat: RepeatCounts) => number) => sum(repeats, of) / repeats.length;
  return (
    verdict === 'scored' &&
    mean(({ total }) => total.handled) >= bar.handled &&
    mean(({ pairs }) => pairs.handled) >= (bar.pairs ?? 0) &&
    mean(({ total }) => total.confidentlyWrong + total.void) <= (bar.mostConfidentlyWrong ?? Number.POSITIVE_INFINITY)
  );
}
