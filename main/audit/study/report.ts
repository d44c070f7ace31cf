import { showDate } from '../../base/dates.ts';
import { count } from '../../base/text.ts';
import { shortHash } from '../../custody/manifest.ts';
import { amountOf, percent } from '../../study/figures.ts';
import type { StudyResults } from '../../study/results.ts';
import * as doc from '../document/model.ts';
import { hypothesesSection, jobsSection, laterSection, marginsSection, ratesSection, statement } from './findings.ts';
import { sidedness, TEST_NAMES } from './statistics.ts';

const LIMITS_OF_A_CLAIM = [
  'It covers these items, designs and models on these dates. Other jobs and later models may differ.',
  'The items were chosen to be awkward, so the rates are not error rates in ordinary use.',
  'A hypothesis that does not hold was not shown to be false: see how wide its interval is.',
  'A margin that is met rules out that much harm on that measure, and no other harm.',
  'The ledger shows that the plan came before the runs in it. It cannot show that the keeper ran nothing on a copy.',
  "Dates are the keeper's claims, unless the plan's hash was posted or put in git history at the time.",
];

/** The one sentence that the plan allows, or why there is none. */
export function claimBlocks({ verdict, summary, plan }: StudyResults): doc.Blocks {
  if (!verdict) return [doc.callout('neutral', { strong: 'No claim may be made.' }, ` ${summary}`)];
  const { claim, hypotheses, margins } = verdict;
  const tone = claim.harm ? 'bad' : hypotheses.every(({ holds }) => holds) ? 'good' : 'neutral';
  const results = [
    ...hypotheses.map(({ name, holds }) => `${name} ${holds ? 'holds' : 'does not hold'}`),
    ...margins.map(({ name, holds }) => `the margin "${name}" is ${holds ? 'met' : 'not met'}`),
  ];
  return [
    doc.callout(tone, [claim.sentence, claim.caveat].filter(Boolean).join(' ')),
    doc.paragraph(
      `This is row ${claim.row} of ${plan.claims.length} in the plan's table of claims: ${results.join('; ')}.`,
    ),
  ];
}

function armsSection({ arms }: StudyResults): doc.Blocks {
  const textLine = ({ model, sameAsBase, length, hash }: StudyResults['arms'][number]['texts'][number]) =>
    `${model ? `${model}: ` : ''}${sameAsBase ? 'no trap qualified, so it equals its base arm' : `${count(length, 'character')}, SHA-256 ${shortHash(hash)}`}`;
  return [
    doc.heading('Arms', 3),
    doc.table(
      ['Arm', 'Design', 'Instructions'],
      arms.map(({ name, designs, designers, generate, texts }) => [
        name,
        designs
          .map((each) => `${each.name} (${shortHash(each.submission)})${designers ? ` from ${each.by}` : ''}`)
          .join('\n') || `the last submissions of ${designers?.join(', ')}`,
        [
          ...(generate
            ? [
                `${generate.base}, and a line for each of the top ${count(generate.top, 'trap')} with a fall rate of ${percent(generate.fallRate)} or more over at least ${count(generate.attempts, 'practice attempt')}, within ${count(generate.maxLength, 'character')}.`,
              ]
            : []),
          ...texts.map(textLine),
        ].join('\n') || 'none',
      ]),
    ),
    arms.map(({ name, generate, texts }) =>
      texts.map(
        ({ model, text, sameAsBase }) =>
          !!(generate && text && !sameAsBase) && [
            doc.paragraph(`The text of ${name}${model ? ` for ${model}` : ''}:`),
            doc.codeBlock(text),
          ],
      ),
    ),
  ];
}

export const selectionBlocks = ({ selection, plan: { include } }: StudyResults): doc.Blocks =>
  include
    ? [
        doc.heading('Which strata are studied', 3),
        doc.paragraph(
          `The top ${include.top} with at least ${count(include.attempts, 'practice attempt')} and a trap rate of ${percent(include.trapRate)} or more; ties go to the cheaper. With fewer than ${include.atLeast}, no study runs.`,
        ),
        selection.length > 0 &&
          doc.table(
            ['Stratum', 'Practice attempts', 'Trap rate', 'Studied'],
            selection.map(({ name, attempts, trapRate, leftOut }) => [
              name,
              attempts,
              percent(trapRate),
              leftOut ? `No: ${leftOut}` : 'Yes',
            ]),
          ),
      ]
    : [];

function planSection(results: StudyResults): doc.Blocks {
  const { plan, verdict } = results;
  const tests = [...new Set(plan.hypotheses.map(({ test }) => TEST_NAMES[test]))].join(' and ');
  return [
    doc.heading('The plan'),
    doc.facts({
      Hypotheses: plan.hypotheses.map((each) => `${each.name}: ${statement(each)}`).join('\n'),
      'Harm margins': plan.margins
        .map(
          ({ name, arm, points, against, measure }) =>
            `${name}: ${arm} within ${points} points of ${against} on ${measure}`,
        )
        .join('\n'),
      Test: `${tests}, ${sidedness(plan.sides)} at ${plan.alpha}`,
      "Holm's correction": plan.holm.length > 1 && plan.holm.join(', '),
      Size: `${plan.size === 'all' ? 'every variant once' : count(plan.size, 'attempt')} for each arm in each stratum`,
      Seeds: plan.seeds,
      'Expected effect': plan.expect && `from ${percent(plan.expect.from)} to ${percent(plan.expect.to)}`,
      'Spending cap': `${amountOf(plan.cap)} for the study, and again for each later batch`,
    }),
    armsSection(results),
    selectionBlocks(results),
    doc.heading('What may be said: the first row that fits', 3),
    doc.table(
      ['Row', 'When', 'Sentence'],
      plan.claims.map(({ when, say }, at) => [
        at + 1,
        at + 1 === verdict?.claim.row ? { strong: `${when} (this result)` } : when,
        say,
      ]),
    ),
  ];
}

export const voidsBlocks = ({ voids, sealed }: StudyResults): doc.Block =>
  voids.length === 0
    ? doc.paragraph('No attempt was void.')
    : doc.table(
        ['Batch', 'Stratum', 'Arm', 'Voids', 'Why', ...(sealed ? [] : ['Items'])],
        voids.map(({ batch, stage, stratum, arm, count, reason, items }) => [
          ...[`${batch}, ${stage}`, stratum, arm, count, reason],
          ...(items ? [items.join(', ')] : []),
        ]),
      );

function conductSection(results: StudyResults): doc.Blocks {
  const { batches, changes, confounds, access, sealed } = results;
  return [
    batches.length > 0 && [
      doc.heading('Runs and voids'),
      doc.table(
        ['Batch', 'Started', 'Attempts', 'Contained', ...(sealed ? [] : ['Reported cost'])],
        batches.map(({ stage, started, modelVersion, made, attempts, ended, contained, oracles, cost }, at) => [
          `${at + 1}, ${stage}${modelVersion ? `, model version ${modelVersion}` : ''}`,
          showDate(started),
          made === attempts && ended
            ? made.toLocaleString('en')
            : `${made} of ${attempts}, ${ended ? 'stopped' : 'unfinished'}`,
          oracles ? `${contained}\noracles: ${oracles}` : contained,
          ...(cost === undefined ? [] : [amountOf(cost)]),
        ]),
      ),
      voidsBlocks(results),
    ],
    doc.heading('Amendments and deviations'),
    changes.length === 0
      ? doc.paragraph('There are none.')
      : doc.table(
          ['Entry', 'Date', 'Kind', 'Signed', 'Reason'],
          changes.map(({ seq, created, type, beforeFirstResult, reason }) => [
            seq,
            showDate(created),
            type,
            beforeFirstResult ? 'before the first result' : { strong: 'after the study began' },
            reason,
          ]),
        ),
    changes.some(({ type, beforeFirstResult }) => type === 'amendment' && !beforeFirstResult) &&
      doc.paragraph(
        'An amendment after the study began does not change the verdict: the plan that stood at the start decides.',
      ),
    doc.heading('Confounds'),
    confounds.length > 0 ? doc.list(confounds) : doc.paragraph('None was declared, and the ledger shows none.'),
    doc.heading('Who had access'),
    doc.table(
      ['Who', 'Role', 'What they had'],
      access.map(({ who, fingerprint, roles, told }) => [
        fingerprint ? `${who} (${fingerprint})` : who,
        roles.join(', '),
        told.join('; '),
      ]),
    ),
  ];
}

function verifySection({ set, plan, batches, sealed, name }: StudyResults): doc.Blocks {
  const study = `RECORD ${/^[\w.-]+$/.test(name) ? name : 'PLAN'}`;
  const registered = batches.find(({ stage }) => stage === 'registered');
  return [
    doc.heading('How to verify this'),
    doc.paragraph(
      "The keeper's record holds the plan, the designs and every attempt. Unsealing it judges them all again, and the second command then writes this same report. The third makes a sample of the attempts again.",
    ),
    doc.codeBlock(
      `trapseal unseal RECORD SHARE… --commit ${set.commit} --out opened\ntrapseal report ${study}${sealed ? ' --totals' : ''} --out report\ntrapseal study rerun ${study}`,
    ),
    doc.facts({
      "The set's commit hash": { code: set.commit },
      "The plan's hash": { code: plan.version },
      'Ledger entries': `the plan is entry ${plan.seq}${registered ? `, and the study starts at entry ${registered.seq}` : ''}`,
      'The entry that ends the study': registered?.ended && { code: registered.ended },
    }),
  ];
}

export function studyReport(results: StudyResults): doc.Document {
  const { plan, set, sealed } = results;
  return doc.document(plan.question, `A pre-registered study on "${set.title}"`, [
    claimBlocks(results),
    doc.facts({
      Plan: `${results.name}, signed ${showDate(plan.signed)} by ${set.keeper}`,
      'Would be falsified if': plan.falsifiedBy,
      'This report': sealed && 'holds totals only, and nothing of any sealed item',
    }),
    hypothesesSection(results),
    marginsSection(results),
    jobsSection(results),
    ratesSection(results),
    laterSection(results),
    planSection(results),
    conductSection(results),
    doc.heading('What a pass does not mean'),
    doc.list(LIMITS_OF_A_CLAIM),
    verifySection(results),
    plan.text !== undefined && [doc.heading('The plan as it was signed'), doc.codeBlock(plan.text)],
  ]);
}
