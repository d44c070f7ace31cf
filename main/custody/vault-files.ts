import { existsSync } from 'node:fs';
import { bodyPath, type FileRow, filesOfSet, filesStartingWith, insertFile, withBody } from '../../store/files.ts';
import type { Vault } from '../../store/vault.ts';
import { TrapsealError } from '../base/errors.ts';
import { Draft } from '../traps/draft.ts';
import { type Format, type Header, KIND_NAMES, narrow, openEnvelope, type Signed } from './envelope.ts';
import { readBody, readFileAs, type SignedFile, totalLength } from './signed-file.ts';

type Storable = Pick<Header, 'kind' | 'blobs'> & { commit?: string };

function fromRow<Statement extends Storable>(vault: Vault, row: FileRow, as: Format<Statement>): SignedFile<Statement> {
  return vault.memo(`file/${row.id}/${row.body}`, () => {
    const name = `the vault's copy of ${KIND_NAMES[as.shape.kind.value]}`;
    const signed = narrow(openEnvelope(row.envelope, name), as, name);
    const body = { path: bodyPath(vault, row.body ?? ''), start: 0, length: totalLength(signed.statement.blobs) };
    return { ...signed, name, body };
  });
}

/** The stored files of a kind whose hash starts so. */
export const storedFiles = <S extends Storable>(vault: Vault, as: Format<S>, prefix = ''): SignedFile<S>[] =>
  filesStartingWith(vault, as.shape.kind.value, prefix).map((row) => fromRow(vault, row, as));

export const storedFilesOfSet = <S extends Storable>(vault: Vault, as: Format<S>, commit: string): SignedFile<S>[] =>
  filesOfSet(vault, as.shape.kind.value, commit).map((row) => fromRow(vault, row, as));

export function storedFile<S extends Storable>(vault: Vault, as: Format<S>, prefix: string): SignedFile<S> {
  const [file, other] = storedFiles(vault, as, prefix);
  if (other) throw new TrapsealError('usage', `More than one hash starts with ${prefix}.`, 'Give more of it.');
  if (file) return file;
  const kind = KIND_NAMES[as.shape.kind.value];
  throw new TrapsealError('not-found', `This vault does not hold ${kind} with the hash ${prefix}.`, 'Give its file.');
}

export function linkFile(vault: Vault, { statement, hash, line }: Signed<Storable>, body: string | null): void {
  insertFile(vault, { id: hash, kind: statement.kind, commit: statement.commit ?? hash, body, envelope: line });
}

/** Copies a file into the vault, unless it is there. `alongside` runs in the transaction that stores it. */
export async function storeFile(vault: Vault, file: SignedFile<Storable>, alongside = () => {}): Promise<void> {
  const link = (body: string | null) => {
    linkFile(vault, file, body);
    alongside();
  };
  const stored = filesStartingWith(vault, file.statement.kind, file.hash).length > 0;
  if (stored || file.body.length === 0) vault.write(() => link(null));
  else await withBody(vault, readBody(file), link);
}

export const namesHash = (reference: string): boolean => /^[0-9a-f]{8,64}$/.test(reference) && !existsSync(reference);

/** The start of the hash that a reference stands for, unless it names a file. A sealed draft stands for its set. */
export function hashNamedBy(vault: Vault, reference: string): string | undefined {
  if (namesHash(reference)) return reference;
  return existsSync(reference) ? undefined : Draft.find(vault, reference)?.record.commit;
}

/** A file by its path or, in the vault, by the start of its hash. */
export const findFile = async <S extends Storable>(
  vault: Vault,
  as: Format<S>,
  reference: string,
): Promise<SignedFile<S>> => (namesHash(reference) ? storedFile(vault, as, reference) : readFileAs(reference, as));
