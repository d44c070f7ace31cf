import { randomBytes } from 'node:crypto';
import { Documents } from '../../../store/documents.ts';
import { inChunks, sha256 } from '../../base/bytes.ts';
import { TrapsealError } from '../../base/errors.ts';
import { checkFileDestination, type Destination, writeOutput } from '../../base/output.ts';
import { shuffle } from '../../base/shuffle.ts';
import { breathe, type Work } from '../../base/work.ts';
import type { KeptSet } from '../../custody/kept-set.ts';
import type { SetOutline } from '../../custody/open-set.ts';

/** The seed of each export's ids, by the tag that those ids start with. */
const seedsOf = (kept: KeptSet) => new Documents<string>(kept.vault, `inputs/${kept.commit}`);

/** It starts with a letter, so that no spreadsheet takes it for a number. */
const exportedId = (tag: string, seed: string, item: number) => `q${tag}-${sha256(`${seed}/${item}`).slice(0, 16)}`;

export function refuseTasks({ manifest }: KeptSet): void {
  if (!manifest.oracles) return;
  throw new TrapsealError(
    'refused',
    'This set holds tasks, and their oracles cannot judge work that was done elsewhere.',
    'Have the agent submitted as a design, and use: trapseal run',
  );
}

/** Gives the place of the item that an id stands for: an id from any export, or the item's own. */
export function itemFinder(kept: KeptSet, set: SetOutline): (id: string) => number | undefined {
  const places = new Map(set.outlines.map(({ id }, item) => [id.trim(), item]));
  const unused = new Map(seedsOf(kept).entries());
  return (id) => {
    const tag = id.slice(1, id.indexOf('-'));
    const seed = unused.get(tag);
    if (seed) for (const item of set.outlines.keys()) places.set(exportedId(tag, seed, item), item);
    unused.delete(tag);
    return places.get(id);
  };
}

/** promptfoo treats these as templates, or as files to load. */
const TEMPLATE = /\{\{|\{%|"file:\/\//;

/** Writes the inputs in plain text, in a new order and under new ids, once the ledger says who gets them. */
export async function exportInputs(kept: KeptSet, to: string, destination: Destination, work: Work) {
  refuseTasks(kept);
  checkFileDestination(destination);
  const set = await kept.open(work);
  const [tag, seed] = [randomBytes(4).toString('hex'), randomBytes(32).toString('hex')];
  kept.vault.write(() => {
    kept.append({ type: 'disclosure', to, what: 'inputs' });
    // The file passes through the keeper's hands.
    kept.permitLook('inputs', true);
    seedsOf(kept).put(tag, seed);
  });
  let [done, templated] = [0, 0];
  function* lines() {
    for (const item of shuffle([...set.outlines.keys()])) {
      const line = JSON.stringify({ id: exportedId(tag, seed, item), input: set.item(item).input });
      if (TEMPLATE.test(line)) templated++;
      done++;
      yield `${line}\n`;
    }
  }
  async function* chunks() {
    for (const chunk of inChunks(lines())) {
      yield chunk;
      await breathe(work, { step: 'Writing the inputs', done, total: set.size });
    }
  }
  return { out: await writeOutput(destination, chunks(), 0o600), items: set.size, templated };
}
