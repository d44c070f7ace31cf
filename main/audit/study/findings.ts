// The parts of a study's report that give its results.
import { showDate } from '../../base/dates.ts';
import { count } from '../../base/text.ts';
import type { Contrast } from '../../study/analysis/contrast.ts';
import { outOf, percent, points, pValue, ratio, withInterval } from '../../study/figures.ts';
import { rivalOf } from '../../study/plan/schema.ts';
import type { StudyResults } from '../../study/results.ts';
import * as doc from '../document/model.ts';
import { sidedness, TEST_NAMES } from './statistics.ts';

type Stated = StudyResults['plan']['hypotheses'][number];

const UNITS = { paired: 'variant', fisher: 'attempt', permutation: 'designer' };

export const statement = ({ arm, below, rival, measure }: Stated): string =>
  `${arm} is ${below === undefined ? 'above' : 'below'} ${rival} on ${measure}`;

const differenceRow = (label: string, contrast: Contrast | undefined, mark?: number) =>
  contrast ? [{ label, ...contrast.difference, mark }] : [];

const counted = (contrast: Contrast | undefined) =>
  contrast ? [outOf(contrast.rival), outOf(contrast.arm)] : ['–', '–'];

function hypothesisSection({ plan, verdict, strata = [] }: StudyResults, stated: Stated, at: number): doc.Blocks {
  const { contrast, p, adjustedP, holds, whyNot } = verdict?.hypotheses[at] ?? { p: 1 };
  const { name, arm, rival, test } = stated;
  const rows = strata.flatMap((stratum) => {
    const { contrast, apart, p } = stratum.hypotheses[at] ?? {};
    return contrast ? { label: apart ? `${stratum.name} (apart: ${apart})` : stratum.name, contrast, p: p ?? 1 } : [];
  });
  const { tables, groups } = contrast ?? {};
  const sided = ({ twoSided, less, greater }: Contrast['p']) =>
    pValue(plan.sides === 2 ? twoSided : stated.below === undefined ? greater : less);
  const alongside = test === 'paired' && tables;
  return [
    doc.heading(`${name}: ${statement(stated)}`, 3),
    doc.facts({
      Result: holds ? { strong: 'Holds' } : [{ strong: 'Does not hold' }, `: ${whyNot}`],
      [`Arm ${rival}`]: contrast && outOf(contrast.rival),
      [`Arm ${arm}`]: contrast && outOf(contrast.arm),
      'Difference in points': contrast && withInterval(contrast.difference, points),
      'Relative reduction':
        stated.below !== undefined && contrast?.reduction && withInterval(contrast.reduction, percent),
      Test:
        contrast &&
        `p ${pValue(p)}${adjustedP === undefined || plan.holm.length === 1 ? '' : `, and ${pValue(adjustedP)} after Holm's correction`}, by ${TEST_NAMES[test === 'fisher' && tables ? tables.test : test]}, ${sidedness(plan.sides)}, on ${count(contrast.units, UNITS[test])}`,
      'Odds ratio':
        tables &&
        `${withInterval(tables.oddsRatio, ratio)}${alongside ? `; p ${sided(tables.p)} by ${TEST_NAMES[tables.test]}. Both take every attempt as independent, and decide nothing here` : ''}`,
      'Smallest possible p':
        groups &&
        `${pValue(Math.min(1, plan.sides * groups.smallestP))}, with ${groups.sizes.join(' against ')} designers${groups.thin ? ': thin evidence' : ''}`,
      Voids: !!contrast?.voids && `${contrast.voids.toLocaleString('en')}, each counted against the hypothesis`,
    }),
    rows.length > (contrast ? 1 : 0) && [
      doc.estimatePlot(`${arm} less ${rival}, by stratum`, 'points', [
        ...rows.flatMap((row) => differenceRow(row.label, row.contrast)),
        ...differenceRow('Pooled', contrast),
      ]),
      doc.table(
        ['Stratum', `Arm ${rival}`, `Arm ${arm}`, 'p', ...(alongside ? ["Fisher's p"] : [])],
        rows.map(({ label, contrast, p }) => [
          label,
          ...counted(contrast),
          pValue(p),
          ...(alongside && contrast.tables ? [sided(contrast.tables.p)] : []),
        ]),
      ),
    ],
  ];
}

export const hypothesesSection = (results: StudyResults): doc.Blocks =>
  results.verdict
    ? [
        doc.heading('Hypotheses'),
        doc.estimatePlot(
          `Pooled differences, with ${percent(results.plan.level)} intervals`,
          'points',
          results.verdict.hypotheses.flatMap((each) =>
            differenceRow(`${each.name}: ${each.arm} less ${rivalOf(each)}, ${each.measure}`, each.contrast),
          ),
        ),
        results.plan.holm.length > 1 &&
          doc.paragraph(
            "Each interval goes with its own test. Holm's correction can make a hypothesis fail although its interval leaves zero out.",
          ),
        results.plan.hypotheses.map((stated, at) => hypothesisSection(results, stated, at)),
      ]
    : [];

export function marginsSection({ verdict, plan }: StudyResults): doc.Blocks {
  if (!verdict?.margins.length) return [];
  return [
    doc.heading('Harm margins'),
    doc.paragraph(
      `A margin is met when the one-sided ${percent(1 - plan.alpha)} bound stays within it. Voids count against it. One that is not met means that harm was not ruled out.`,
    ),
    doc.estimatePlot(
      'Differences, each against its margin',
      'points',
      verdict.margins.flatMap(({ arm, against, measure, contrast, limit }) =>
        differenceRow(`${arm} less ${against}, ${measure}`, contrast, limit),
      ),
    ),
    doc.table(
      ['Margin', 'Without', 'With', 'Voids', 'Bound', 'Limit', 'Result'],
      verdict.margins.map(({ name, contrast, bound, limit, holds }) => [
        name,
        ...counted(contrast),
        contrast?.voids ?? 0,
        bound === undefined ? '–' : points(bound),
        points(limit),
        { strong: holds ? 'Met' : 'Not met' },
      ]),
    ),
  ];
}

export function ratesSection({ pooled, strata = [], plan }: StudyResults): doc.Blocks {
  if (!pooled) return [];
  const [first] = plan.hypotheses;
  const measures = plan.measures.map((measure) => measure.replace(/^./, (letter) => letter.toUpperCase()));
  const rates = pooled.flatMap(({ arm, measures }) => {
    const { rate } = measures.find(({ measure }) => measure === first?.measure) ?? {};
    return rate ? { label: arm, ...rate } : [];
  });
  return [
    doc.heading('Each arm'),
    rates.length > 0 && doc.estimatePlot(`Pooled ${first?.measure}, with 95% intervals`, 'percent', rates),
    doc.outcomePlot(
      'Pooled outcomes',
      pooled.map(({ arm, counts }) => ({ label: arm, counts })),
    ),
    doc.table(
      ['Arm', 'Attempts', ...measures],
      pooled.map(({ arm, counts, measures }) => [
        arm,
        counts.items,
        ...measures.map(({ rate }) => withInterval(rate, percent)),
      ]),
    ),
    strata.length > 1 && [
      doc.heading('By stratum', 3),
      doc.table(
        ['Stratum', 'Arm', 'Attempts', ...measures],
        strata.flatMap(({ name, rates }) =>
          rates.map(({ arm, counts, measures }) => [
            name,
            arm,
            counts.items,
            ...measures.map(({ rate }) => (rate ? percent(rate.estimate) : '–')),
          ]),
        ),
      ),
    ],
    doc.paragraph('These rates leave voids out. The tests count them against the claim.'),
  ];
}

/** A job's numbers on the plan's headline hypothesis. */
function headlineColumns({ plan }: StudyResults) {
  const stated = plan.hypotheses.find(({ name }) => name === plan.headline) as Stated;
  const falls = stated.below !== undefined;
  return {
    stated,
    header: [`Arm ${stated.rival}`, `Arm ${stated.arm}`, falls ? 'Relative reduction' : 'Difference in points'],
    cells: (contrast?: Contrast) => [
      ...counted(contrast),
      falls ? withInterval(contrast?.reduction, percent) : withInterval(contrast?.difference, points),
    ],
  };
}

export function jobsSection(results: StudyResults): doc.Blocks {
  const { jobs, plan } = results;
  if (!jobs?.length) return [];
  const { stated, header, cells } = headlineColumns(results);
  return [
    doc.heading('Each job'),
    doc.table(
      ['Job', ...header, 'May be shown as'],
      jobs.map(({ job, contrast, failed }) => [
        job,
        ...cells(contrast),
        failed ? [{ strong: 'Still measuring' }, `. Not met: ${failed}`] : { strong: 'Measured' },
      ]),
    ),
    doc.paragraph(`The numbers are the ${stated.measure}. A job counts as measured only when:`),
    doc.list(plan.conditions),
  ];
}

export function laterSection(results: StudyResults): doc.Blocks {
  const { later } = results;
  if (!later) return [];
  const { stated, header, cells } = headlineColumns(results);
  return [
    doc.heading('Later batches'),
    doc.paragraph(
      `The ${stated.measure} on new variants. These stand apart from the registered verdict, and do not change it.`,
    ),
    doc.table(
      ['Date', 'Model version', 'Job', ...header],
      later.batches.flatMap(({ modelVersion = '', jobs }) =>
        jobs.map(({ job, latest, contrast }) => [showDate(latest), modelVersion, job, ...cells(contrast)]),
      ),
    ),
    doc.heading('All batches together', 3),
    doc.table(
      ['Job', ...header, 'Latest run'],
      later.together.map(({ job, latest, contrast }) => [job, ...cells(contrast), showDate(latest)]),
    ),
  ];
}
