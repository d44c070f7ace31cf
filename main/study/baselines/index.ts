import { hasLedger } from '../../../store/ledger.ts';
import type { Work } from '../../base/work.ts';
import { KeptSet } from '../../custody/kept-set.ts';
import { manifestFormat } from '../../custody/manifest.ts';
import { storedFiles } from '../../custody/vault-files.ts';
import { mean } from '../statistics/numeric.ts';
import { describeEntrant, type Entrant, entrantsOf, findEntrant, isScored, sameDesign } from './entrants.ts';
import { gapsOf } from './gap.ts';
import { reachOf } from './reach.ts';
import { judgeAll } from './units.ts';

/** The mean handled by each design on every other kept set where one of them has run. It needs only their ledgers. */
function acrossSets({ vault, commit }: KeptSet, entrants: Entrant[]) {
  const others = storedFiles(vault, manifestFormat).filter(({ hash }) => hash !== commit && hasLedger(vault, hash));
  return others.flatMap((file) => {
    const theirs = entrantsOf(new KeptSet(vault, file).ledger);
    const designs = entrants.flatMap((entrant) => {
      const results = sameDesign(entrant, theirs)?.results;
      if (!results) return [];
      const handled = mean(results.repeats.map(({ total }) => total.handled));
      return [{ run: entrant.run.started.run, verdict: results.verdict, handled }];
    });
    const { title, items } = file.statement;
    return designs.length > 0 ? [{ commit: file.hash, title, items, designs }] : [];
  });
}

/** A set's ended runs side by side, or those that `references` name. It holds names and counts, and nothing of an item. */
export async function surveyOf(kept: KeptSet, references: string[] | undefined, work: Work) {
  const { ledger, manifest } = kept;
  const all = entrantsOf(ledger);
  const entrants = references?.length ? [...new Set(references.map((each) => findEntrant(ledger, all, each)))] : all;
  const { judged, places } = entrants.length > 0 ? await judgeAll(kept, entrants, work) : { judged: [], places: [] };
  // A design that fails the controls says nothing of how hard the traps are.
  const scored = judged.filter(isScored);
  const names = manifest.families.map(({ name }) => name);
  return {
    commit: kept.commit,
    title: manifest.title,
    items: manifest.items,
    withdrawn: ledger.withdrawn.size,
    families: manifest.families.map(({ name, items }) => ({ name, items, burned: ledger.burned.get(name) })),
    designs: entrants.map(describeEntrant),
    reach: scored.length > 0 ? reachOf(places, names, scored) : undefined,
    gaps: gapsOf(ledger, places, judged),
    otherSets: acrossSets(kept, entrants),
  };
}
export type Survey = Awaited<ReturnType<typeof surveyOf>>;
