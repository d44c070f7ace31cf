import { isDeepStrictEqual } from 'node:util';
import { TrapsealError } from '../../base/errors.ts';
import { count } from '../../base/text.ts';
import type { KeptSet } from '../../custody/kept-set.ts';
import type { Ledger } from '../../custody/ledger.ts';
import type { Bar, RepeatCounts } from '../../custody/results.ts';
import { mean } from '../statistics/numeric.ts';
import { type Entrant, entrantsOf, isBaseline, isScored } from './entrants.ts';

const average = ({ results }: Entrant, of: (repeat: RepeatCounts) => number) => mean(results.repeats.map(of));
const handled = ({ total }: RepeatCounts) => total.handled;
const wrongOrVoid = ({ total }: RepeatCounts) => total.confidentlyWrong + total.void;

/**
 * One more item than any baseline handled in any repeat, so that no baseline meets it by luck; and no worse than the
 * best baseline on pairs and on wrong answers, so that guessing does not.
 */
export function proposeBar(ledger: Ledger): { bar: Bar; reason: string } | undefined {
  const baselines = entrantsOf(ledger).filter((each) => isBaseline(each) && isScored(each));
  const [best] = baselines.toSorted(
    (a, b) => average(b, handled) - average(a, handled) || average(a, wrongOrVoid) - average(b, wrongOrVoid),
  );
  if (!best) return undefined;
  const { items, pairs } = ledger.set.statement;
  const most = baselines.flatMap(({ results }) => results.repeats.map(handled)).reduce((a, b) => Math.max(a, b));
  const bar = {
    handled: Math.min(items, most + 1),
    ...(pairs > 0 && { pairs: Math.floor(average(best, (repeat) => repeat.pairs.handled)) }),
    mostConfidentlyWrong: Math.ceil(average(best, wrongOrVoid)),
  };
  const lead =
    most < items
      ? `No baseline handled more than ${count(most, 'item')} in any repeat, so the bar asks for one more.`
      : 'A baseline handled every item, so this set can only show a regression.';
  return { bar, reason: `${lead} The rest asks a design to do no worse than the best baseline, "${best.label}".` };
}

function checkReachable(bar: Bar, { items, pairs }: { items: number; pairs: number }): void {
  const over = (name: string, has: string) => new TrapsealError('usage', `${name}: The set has only ${has}.`);
  if (bar.handled > items) throw over('handled', count(items, 'item'));
  if ((bar.pairs ?? 0) > pairs) throw over('pairs', count(pairs, 'pair'));
}

/** Signs a bar into the ledger, unless it stands there already. It holds for the designs that come in after it. */
export function signBar(kept: KeptSet, bar: Bar): void {
  checkReachable(bar, kept.manifest);
  kept.vault.write(() => {
    const { ledger } = kept;
    if (ledger.all('unsealed').length > 0) {
      throw new TrapsealError('refused', 'The set is unsealed, so no later design could be held to a bar.');
    }
    const standing = ledger.all('bar').at(-1);
    const isNewBaseline = ({ run }: Entrant) => (run.ended?.seq ?? 0) > (standing?.seq ?? 0);
    const isSame = isDeepStrictEqual(standing?.bar, JSON.parse(JSON.stringify(bar)));
    if (!isSame || entrantsOf(ledger).filter(isBaseline).some(isNewBaseline)) kept.append({ type: 'bar', bar });
  });
}
