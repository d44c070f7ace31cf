import { count } from '../../base/text.ts';
import type { Gaps } from '../../study/baselines/gap.ts';
import type { Survey } from '../../study/baselines/index.ts';
import type { Reach } from '../../study/baselines/reach.ts';
import { percent, points } from '../../study/figures.ts';
import { mean } from '../../study/statistics/numeric.ts';
import { type Blocks, callout, estimatePlot, heading, type Inline, list, paragraph, table } from '../document/model.ts';
import { tenths } from './side-by-side.ts';

const MOST_NAMES = 12;

function named(names: string[]): string {
  const more = names.length - MOST_NAMES;
  return names.slice(0, MOST_NAMES).join(', ') + (more > 0 ? ` and ${more.toLocaleString('en')} more` : '');
}

function reachSection(reach: Reach | undefined, { designs, withdrawn }: Survey): Blocks {
  if (!reach) return [paragraph('Every run is inconclusive, so none says how hard the traps are.')];
  const { total, alwaysHandled, neverHandled } = reach.items;
  const finding = (title: string, names: string[] | undefined, meaning: string): Inline[] =>
    names?.length ? [[{ strong: `${title}: ` }, `${named(names)}. ${meaning}`]] : [];
  const leftOut = [
    designs.length > reach.designs && count(designs.length - reach.designs, 'inconclusive run'),
    withdrawn > 0 && count(withdrawn, 'withdrawn item'),
  ].filter(Boolean);
  const caveats = [
    leftOut.length > 0 && `This leaves out ${leftOut.join(' and ')}.`,
    !reach.separate && 'It takes a second design to tell which families separate designs.',
    !reach.flip && 'It takes repeats to tell which families flip.',
    reach.flip?.length === 0 && 'No outcome flipped between repeats.',
  ];
  return [
    paragraph(
      `Of ${count(total, 'item')}, ${alwaysHandled.toLocaleString('en')} went right for every design every time, and ${neverHandled.toLocaleString('en')} for none. `,
      `That is over ${count(reach.designs, 'run')}. ${caveats.filter(Boolean).join(' ')}`.trim(),
    ),
    list([
      ...finding('Separate the designs', reach.separate, 'Some designs handle more here than others.'),
      ...finding('Always handled', reach.alwaysHandled, 'These can show a regression, and never an improvement.'),
      ...finding('Never handled', reach.neverHandled, 'There is room to improve, or the targets are at fault.'),
      ...finding('Never handled whole', reach.neverWhole, 'No design got every item right in one repeat.'),
      ...finding('Separate nothing', reach.separateNothing, 'Every design handles as many as every other.'),
      ...finding('Flip between repeats', reach.flip, 'One repeat can mislead here.'),
    ]),
  ];
}

function gapSection({ designs, baselineGap, families, items }: Gaps): Blocks {
  const standing = designs.filter(({ standsOut }) => standsOut).map(({ label }) => label);
  const against =
    baselineGap === undefined
      ? 'With no baseline to hold it against, a gap may only mean that those families are easier.'
      : `The baselines' own gap is ${points(baselineGap)} points, and only a gap above both that and zero hints at memorising.`;
  return [
    heading('Taught or burned families, against unseen ones'),
    paragraph(
      `A design that has memorised a list does better where it was told what to expect: here ${named(families)}. `,
      `That is ${count(items.burned, 'trap')}, against ${items.unseen.toLocaleString('en')} unseen. ${against}`,
    ),
    standing.length > 0 && callout('bad', `The sign of a memorised list: ${named(standing)}.`),
    estimatePlot(
      `The gap in points, with its 95% interval${baselineGap === undefined ? '' : ", beside the baselines' mean"}`,
      'points',
      designs.map(({ label, gap }) => ({ label, ...gap, mark: baselineGap })),
    ),
    table(
      ['Design', 'Taught or burned', 'Unseen', 'Burned before it came in'],
      designs.map(({ label, burned, unseen, couldKnow }) => [
        label,
        percent(burned.estimate),
        percent(unseen.estimate),
        `${couldKnow} of ${count(families.length, 'family', 'families')}`,
      ]),
    ),
  ];
}

function acrossSection({ designs, otherSets, title, commit, items }: Survey): Blocks {
  const own = designs.map(({ run, verdict, handledByRepeat }) => ({ run, verdict, handled: mean(handledByRepeat) }));
  const sets = [{ title, commit, items, designs: own }, ...otherSets];
  const cell = (set: (typeof sets)[number], run: string) => {
    const found = set.designs.find((each) => each.run === run);
    if (!found) return 'not run';
    const note = found.verdict === 'scored' ? percent(found.handled / set.items) : found.verdict;
    return `${tenths(found.handled).toLocaleString('en')} of ${set.items.toLocaleString('en')} (${note})`;
  };
  return [
    heading('Across sets'),
    paragraph('Items handled by the same design, with the same name and files, in its latest run on each set.'),
    table(
      ['Design', ...sets.map((set) => `${set.title} (${set.commit.slice(0, 8)})`)],
      designs.map(({ label, run }) => [label, ...sets.map((set) => cell(set, run))]),
    ),
  ];
}

/** What the counts say of the set, and of the designs beyond their scores. */
export const findings = (survey: Survey): Blocks =>
  survey.designs.length === 0
    ? []
    : [
        heading('What this set can measure'),
        reachSection(survey.reach, survey),
        survey.gaps && gapSection(survey.gaps),
        survey.otherSets.length > 0 && acrossSection(survey),
      ];
