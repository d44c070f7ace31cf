// RFC 9162, section 2.1. Each level is one buffer of hashes, because an object a node would cost more than its hash.
import { hash } from 'node:crypto';

const HASH_BYTES = 32;
const LEAF = 0;
const NODE = 1;

let workspace = Buffer.allocUnsafe(1 << 16);

function taggedHash(tag: number, data: Uint8Array): string {
  if (data.length >= workspace.length) workspace = Buffer.allocUnsafe(data.length * 2);
  workspace[0] = tag;
  workspace.set(data, 1);
  return hash('sha256', workspace.subarray(0, data.length + 1), 'hex');
}

const nodeHash = (left: string, right: string) => taggedHash(NODE, Buffer.from(left + right, 'hex'));

export class MerkleTree {
  readonly #levels: Buffer[];
  #filled = 0;

  /** It must be given exactly `size` leaves, and at least one, before it is asked for anything. */
  constructor(size: number, leaves: Iterable<Uint8Array> = []) {
    this.#levels = [Buffer.alloc(size * HASH_BYTES)];
    for (const leaf of leaves) this.add(leaf);
  }

  add(leaf: Uint8Array): void {
    const bottom = this.#levels[0] as Buffer;
    this.#filled += bottom.write(taggedHash(LEAF, leaf), this.#filled, 'hex');
    if (this.#filled === bottom.length) this.#grow(bottom);
  }

  #grow(bottom: Buffer): void {
    let level = bottom;
    while (level.length > HASH_BYTES) {
      const above = Buffer.alloc(Math.ceil(level.length / HASH_BYTES / 2) * HASH_BYTES);
      for (let from = 0; from < level.length; from += 2 * HASH_BYTES) {
        const children = level.subarray(from, from + 2 * HASH_BYTES);
        // A node without a sibling moves up as it is, which gives the RFC's split at the largest power of two.
        if (children.length === HASH_BYTES) above.set(children, from / 2);
        else above.write(taggedHash(NODE, children), from / 2, 'hex');
      }
      level = above;
      this.#levels.push(level);
    }
  }

  get root(): string {
    return (this.#levels.at(-1) as Buffer).toString('hex');
  }

  proof(index: number): string[] {
    return this.#levels.flatMap((level, height) => {
      const sibling = ((index >> height) ^ 1) * HASH_BYTES;
      return sibling < level.length ? [level.toString('hex', sibling, sibling + HASH_BYTES)] : [];
    });
  }
}

/** The root that a proof leads to, or `undefined` if it has not the shape that `index` and `size` call for. */
export function rootFromProof(leaf: Uint8Array, index: number, size: number, proof: string[]): string | undefined {
  if (index >= size) return undefined;
  let node = taggedHash(LEAF, leaf);
  let used = 0;
  for (let at = index, width = size; width > 1; at >>= 1, width = Math.ceil(width / 2)) {
    if ((at ^ 1) >= width) continue;
    const sibling = proof[used++];
    if (sibling === undefined) return undefined;
    node = at % 2 === 0 ? nodeHash(node, sibling) : nodeHash(sibling, node);
  }
  return used === proof.length ? node : undefined;
}
