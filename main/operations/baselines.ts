import { z } from 'zod';
import { comparisonBlocks } from '../audit/baselines/comparison.ts';
import { findings } from '../audit/baselines/findings.ts';
import { designTable, familyTables, outcomesByDesign } from '../audit/baselines/side-by-side.ts';
import { toHtml } from '../audit/document/html.ts';
import { toMarkdown } from '../audit/document/markdown.ts';
import { document, flatten, heading } from '../audit/document/model.ts';
import { TrapsealError } from '../base/errors.ts';
import { checkFileDestination, writeOutput } from '../base/output.ts';
import { sign } from '../custody/envelope.ts';
import { amount } from '../custody/fields.ts';
import { identityOf } from '../custody/identity.ts';
import { KeptSet } from '../custody/kept-set.ts';
import { describeBar } from '../runs/describe-run.ts';
import { proposeBar, signBar } from '../study/baselines/bar.ts';
import { barNoticeClaims, barNoticeFormat } from '../study/baselines/bar-notice.ts';
import { surveyOf } from '../study/baselines/index.ts';
import { compareDesigns } from '../study/baselines/versus.ts';
import { destination, operation, runReference, setReference } from './operation.ts';

const surveyed = z.object({ set: setReference, runs: z.array(runReference).optional() });

/** A set's runs side by side, and what they say of the set. It gives counts only, so it is no disclosure. */
export const baselines = operation(surveyed, async ({ set, runs }, context) => {
  const survey = await surveyOf(await KeptSet.find(context.vault, set), runs, context);
  const overview = flatten([outcomesByDesign(survey.designs), designTable(survey.designs)]);
  return { ...survey, blocks: { overview, findings: flatten(findings(survey)) } };
});

/** The same as one page: Markdown if the name ends in `.md`, and otherwise HTML. */
export const writeBaselines = operation(surveyed.extend(destination), async (input, context) => {
  checkFileDestination(input);
  const { blocks, designs, title, commit } = await baselines.call(input, context);
  if (designs.length === 0) throw new TrapsealError('refused', 'No run on this set has ended yet.');
  const page = document(`Baselines on ${title}`, `Commit hash ${commit}`, [
    [heading('Designs side by side'), blocks.overview],
    [heading('By family'), familyTables(designs)],
    blocks.findings,
  ]);
  return { out: await writeOutput(input, (/\.md$/i.test(input.out) ? toMarkdown : toHtml)(page)) };
});

/** The paired exact test of two runs. `also` pools the same two designs' runs on other kept sets. */
export const versus = operation(
  z.object({ set: setReference, first: runReference, second: runReference, also: z.array(setReference).default([]) }),
  async ({ set, first, second, also }, context) => {
    const named = await Promise.all([set, ...also].map((each) => KeptSet.find(context.vault, each)));
    const [kept, ...others] = new Map(named.map((each) => [each.commit, each])).values();
    const comparison = await compareDesigns(kept as KeptSet, [first, second], others, context);
    return { ...comparison, blocks: flatten(comparisonBlocks(comparison)) };
  },
);

function standingOf({ ledger, commit, manifest }: KeptSet) {
  const entry = ledger.all('bar').at(-1);
  const proposal = proposeBar(ledger);
  return {
    commit,
    title: manifest.title,
    items: manifest.items,
    pairs: manifest.pairs,
    unsealed: ledger.all('unsealed').length > 0,
    signed: entry && { bar: entry.bar, words: describeBar(entry.bar), seq: entry.seq, created: entry.created },
    proposed: proposal && { ...proposal, words: describeBar(proposal.bar) },
  };
}

/** The bar that stands in the ledger, and the one that the baselines suggest. */
export const showBar = operation(z.object({ set: setReference }), async ({ set }, { vault }) =>
  standingOf(await KeptSet.find(vault, set)),
);

/** Signs the bar that is given or, where no number is, the proposed one. */
export const setBar = operation(
  z.object({
    set: setReference,
    handled: z.int().min(1).optional(),
    pairs: amount.optional(),
    mostConfidentlyWrong: amount.optional(),
  }),
  async ({ set, handled, ...limits }, { vault }) => {
    const kept = await KeptSet.find(vault, set);
    if (handled === undefined && (limits.pairs ?? limits.mostConfidentlyWrong) !== undefined) {
      throw new TrapsealError('usage', 'handled: A bar of your own needs the number of items to handle.');
    }
    const bar = handled === undefined ? proposeBar(kept.ledger)?.bar : { handled, ...limits };
    if (!bar) {
      const hint = 'Run a design with --baseline first, or give a bar of your own with --handled N.';
      throw new TrapsealError('refused', 'There is no scored baseline to propose a bar from.', hint);
    }
    signBar(kept, bar);
    return standingOf(kept);
  },
);

/** Writes the standing bar with the baselines' counts, signed, for designers. */
export const writeBar = operation(z.object({ set: setReference, ...destination }), async (input, { vault }) => {
  const { ledger } = await KeptSet.find(vault, input.set);
  const entry = ledger.all('bar').at(-1);
  if (!entry) throw new TrapsealError('refused', 'No bar is signed yet.', 'Sign one with: trapseal bar SET --sign');
  const { line } = sign(identityOf(vault), barNoticeFormat, barNoticeClaims(ledger, entry));
  return { out: await writeOutput(input, [line]) };
});
