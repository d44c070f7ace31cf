import { count } from '../../base/text.ts';
import type { Comparison } from '../../study/baselines/versus.ts';
import { percent, points, pValue, span } from '../../study/figures.ts';
import { type Blocks, callout, estimatePlot, facts, paragraph } from '../document/model.ts';

/** With fewer, even a clean sweep has a two-sided p above 0.05. */
const FEWEST_TO_TELL = 6;

function verdict({ first, second, better, firstAhead, secondAhead }: Comparison) {
  if (better) return callout('good', `"${better}" handles more than "${better === first ? second : first}".`);
  const differing = firstAhead + secondAhead;
  const why =
    differing < FEWEST_TO_TELL
      ? `They differ on ${count(differing, 'unit')}, and it takes ${FEWEST_TO_TELL} to tell.`
      : 'That does not show that they are as good: see the interval.';
  return callout('neutral', `No difference is shown between "${first}" and "${second}". ${why}`);
}

function cautions({ sets }: Comparison): string[] {
  return sets.flatMap(({ title, inconclusive, voids, repeats, repeatsLeftOut }) =>
    [
      ...inconclusive.map((label) => `"${label}" is inconclusive: it failed the controls.`),
      voids > 0 && `${count(voids, 'void attempt counts', 'void attempts count')} as not handled.`,
      repeatsLeftOut > 0 && `One run has more repeats, and is cut to its first ${repeats} to match the other.`,
    ].flatMap((text) => (text ? [sets.length > 1 ? `On "${title}": ${text}` : text] : [])),
  );
}

export function comparisonBlocks(comparison: Comparison): Blocks {
  const { first, second, rates, units, firstAhead, secondAhead, difference, p, sets } = comparison;
  const bySet = sets.map((set) => ({ label: `${set.title} (${set.commit.slice(0, 8)})`, ...set.difference }));
  return [
    verdict(comparison),
    estimatePlot(`"${first}" less "${second}", in points, with its 95% interval`, 'points', [
      ...(sets.length > 1 ? bySet : []),
      { label: sets.length > 1 ? 'All sets' : 'Units handled', ...difference },
    ]),
    facts({
      Handled: `${percent(rates.first)} against ${percent(rates.second)} of ${count(units, 'unit')}`,
      Difference: `${points(difference.estimate)} points (${span(difference, points)})`,
      Ahead: `"${first}" on ${count(firstAhead, 'unit')}, "${second}" on ${secondAhead.toLocaleString('en')}`,
      'Exact p, two-sided': pValue(p),
    }),
    paragraph(
      [
        'A unit is a pair, which needs both halves, or an item that has no pair. Its repeats count once, as their mean.',
        ...cautions(comparison),
      ].join(' '),
    ),
  ];
}
