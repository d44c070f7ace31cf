import { z } from 'zod';
import { ByteReader } from '../base/byte-reader.ts';
import { inChunks, lineBatches } from '../base/bytes.ts';
import { TrapsealError } from '../base/errors.ts';
import { jsonLine, parseJson } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import { checkFileDestination, type Destination } from '../base/output.ts';
import type { Work } from '../base/work.ts';
import { format, narrow, openEnvelope, sign } from '../custody/envelope.ts';
import { hashSchema } from '../custody/fields.ts';
import { identityOf } from '../custody/identity.ts';
import type { KeptSet } from '../custody/kept-set.ts';
import { assertByKeeper, type Manifest, manifestFormat, type SetStatement } from '../custody/manifest.ts';
import { MerkleTree, rootFromProof } from '../custody/merkle.ts';
import { parseItem } from '../custody/open-set.ts';
import { readBlob, readEnvelopeLine, type SignedFile, writeSignedFile } from '../custody/signed-file.ts';
import type { Item } from '../traps/item.ts';

/** Its blobs: the manifest's envelope; the family's lines, each with its Merkle proof. */
export const revealFormat = format('reveal', 2, { commit: hashSchema, family: z.string() });
export type RevealFile = SignedFile<z.infer<typeof revealFormat>>;

const provedLineSchema = z.object({ leaf: z.int().min(1), line: z.string(), proof: z.array(hashSchema).max(32) });

export function familyNamed({ families }: Manifest, name: string): Manifest['families'][number] {
  const family = families.find((each) => each.name === name);
  if (family) return family;
  throw new TrapsealError('not-found', `The set has no family "${name}".`, 'See its families with: trapseal show SET');
}

export async function writeReveal(kept: KeptSet, family: string, destination: Destination, work: Work) {
  const { items } = familyNamed(kept.manifest, family);
  checkFileDestination(destination);
  const set = await kept.open(work);
  const tree = new MerkleTree(set.leaves.length, set.leaves);
  // The ledger hears of it before any plain text is written.
  kept.vault.write(() => {
    if (kept.ledger.burned.get(family) === 'revealed') return;
    kept.append({ type: 'disclosure', to: 'everyone', what: 'family', family });
    kept.append({ type: 'burn', family, cause: 'revealed' });
  });
  function* proved() {
    for (const [index, item] of set.outlines.entries()) {
      const leaf = index + 1;
      if (item.family === family) yield jsonLine({ leaf, line: String(set.leaves[leaf]), proof: tree.proof(leaf) });
    }
  }
  const { out } = await writeSignedFile(destination, [[kept.file.line], inChunks(proved())], (blobs) =>
    sign(identityOf(kept.vault), revealFormat, { blobs, commit: kept.commit, family }),
  );
  return { out, commit: kept.commit, family, items };
}

/** Proves that the items are the whole family, as it was sealed. */
export async function readReveal(file: RevealFile): Promise<{ set: SetStatement; items: Item[] }> {
  const name = `the manifest inside ${file.name}`;
  const reader = new ByteReader(readBlob(file, 0));
  const set = narrow(openEnvelope(await readEnvelopeLine(reader, name), name), manifestFormat, name);
  const unproved = (why: string) => new TrapsealError('not-as-committed', `${file.name} does not hold: ${why}.`);
  if (!(await reader.atEnd())) throw unproved('something follows its manifest');
  assertByKeeper(file.statement, set, file.name);

  const { root, items: size, families } = set.statement;
  const items = new Map<number, Item>();
  for await (const batch of lineBatches(readBlob(file, 1), 3 * LIMITS.itemBytes, 'A revealed item')) {
    for (const text of batch) {
      const { leaf, line, proof } = parseJson(provedLineSchema, text, `an item in ${file.name}`);
      if (rootFromProof(Buffer.from(line), leaf, size + 1, proof) !== root)
        throw unproved('an item is not in the sealed set');
      const item = parseItem(line);
      if (item.family !== file.statement.family) throw unproved('an item is of another family');
      if (items.has(leaf)) throw unproved('an item is given twice');
      items.set(leaf, item);
    }
  }
  const sealed = families.find((family) => family.name === file.statement.family)?.items;
  if (items.size !== sealed) throw unproved(`it has ${items.size} of the family's ${sealed ?? 0} items`);
  return { set, items: [...items.values()] };
}
