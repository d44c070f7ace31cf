import { createPublicKey, verify } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { sha256 } from '../base/bytes.ts';
import { TrapsealError } from '../base/errors.ts';
import { checkDepth, checkJsonSize, conform, isRecord, jsonLine, tryJson } from '../base/json.ts';
import { LIMITS, tooLarge } from '../base/limits.ts';
import { hashSchema } from './fields.ts';
import type { Identity } from './identity.ts';
import { nameWithKey, type Person, personSchema } from './person.ts';

const FORMAT_VERSION = 1;
const PAYLOAD_TYPE = 'application/vnd.trapseal+json';
/** Every file that Trapseal writes starts so, which tells a cut file from a foreign one. */
const OPENING = '{"payloadType":"application/vnd.trapseal';

export const KIND_NAMES = {
  identity: 'an identity',
  manifest: 'a sealed set',
  submission: 'a submission',
  scorecard: 'a scorecard',
  bar: 'a bar',
  record: 'a record',
  share: 'a share',
  reveal: 'a revealed family',
  backup: 'a backup',
  'ledger-entry': 'a ledger entry',
} as const;
export type Kind = keyof typeof KIND_NAMES;

const blobSchema = z.object({ length: z.int().min(0), sha256: hashSchema });
export type BlobInfo = z.infer<typeof blobSchema>;

const headerSchema = z.looseObject({
  kind: z.enum(Object.keys(KIND_NAMES) as Kind[]),
  version: z.literal(FORMAT_VERSION),
  signer: personSchema,
  created: z.iso.datetime(),
  blobs: z.array(blobSchema).max(3),
});
export type Header = z.infer<typeof headerSchema>;

const envelopeSchema = z.object({
  payloadType: z.literal(PAYLOAD_TYPE),
  payload: z.string(),
  signatures: z.array(z.object({ sig: z.string() })),
});

/** A statement whose signature has been checked against the key that it names. Who that is, is for the caller. */
export interface Signed<Statement = Header> {
  statement: Statement;
  /** SHA-256 of the signing input. It names the statement whatever its signature's bytes are. */
  hash: string;
  /** The DSSE envelope, with its newline. */
  line: Buffer;
}

export type Format<Statement> = z.ZodType<Statement> & { shape: { kind: z.ZodLiteral<Kind> } };

/** Declares a kind of statement: the common header, its own fields, and how many blobs follow it. */
export const format = <K extends Kind, Shape extends z.ZodRawShape>(kind: K, blobs: number, shape: Shape) =>
  z.object({ ...headerSchema.shape, kind: z.literal(kind), blobs: z.array(blobSchema).length(blobs), ...shape });

/** What the signer chooses: all but the header, of which the date and blobs may be given. */
export type Claims<Statement> = Omit<Statement, 'kind' | 'version' | 'signer' | 'created' | 'blobs'> & {
  created?: string;
  blobs?: BlobInfo[];
};

const signingInput = (payload: Buffer) =>
  Buffer.concat([Buffer.from(`DSSEv1 ${PAYLOAD_TYPE.length} ${PAYLOAD_TYPE} ${payload.length} `), payload]);

export function envelop(identity: Identity, payload: Buffer): { hash: string; line: Buffer } {
  const input = signingInput(payload);
  const sig = identity.sign(input).toString('base64');
  const line = jsonLine({ payloadType: PAYLOAD_TYPE, payload: payload.toString('base64'), signatures: [{ sig }] });
  if (line.length > LIMITS.statementBytes) throw tooLarge('The public statement', LIMITS.statementBytes, 'bytes');
  return { hash: sha256(input), line };
}

export function sign<Statement>(
  identity: Identity,
  as: Format<Statement>,
  claims: Claims<Statement>,
): Signed<Statement> {
  const kind = as.shape.kind.value;
  const header = {
    kind,
    version: FORMAT_VERSION,
    signer: identity.person,
    created: new Date().toISOString(),
    blobs: [],
  };
  // Checked as a reader would check it, so that nothing is signed that could not be opened.
  const text = JSON.stringify({ ...header, ...claims });
  checkJsonSize(text, KIND_NAMES[kind], LIMITS.statementValues);
  const statement = conform(as, tryJson(text), KIND_NAMES[kind], 'bad-input');
  return { statement, ...envelop(identity, Buffer.from(JSON.stringify(statement))) };
}

/** Whether a statement is what `sign` makes of these claims. */
export function statesExactly<Statement extends Header>(statement: Statement, claims: Claims<Statement>): boolean {
  const { kind, version, signer, blobs, ...stated } = statement;
  return isDeepStrictEqual(stated, JSON.parse(JSON.stringify(claims)));
}

export const damaged = (what: string, how: string): TrapsealError =>
  new TrapsealError('damaged', `${what} is damaged: ${how}.`, 'Get another copy from whoever sent it.');

export const newerFormat = (what: string): TrapsealError =>
  new TrapsealError('newer-format', `${what} is in a newer format than this Trapseal reads.`, 'Update Trapseal.');

export function assertTrapsealFile(start: Buffer, what: string): void {
  if (start.subarray(0, 256).includes('vnd.trapseal')) return;
  if (start.length > 0 && OPENING.startsWith(start.toString('latin1', 0, 256))) throw damaged(what, 'it is cut short');
  const cause = start.length === 0 ? 'is empty' : 'is not a Trapseal file';
  throw new TrapsealError('not-trapseal', `${what} ${cause}.`, 'Check that it is the file you meant.');
}

function decode(base64: string, what: string): Buffer {
  const bytes = Buffer.from(base64, 'base64');
  if (bytes.toString('base64') !== base64) throw damaged(what, 'its envelope is not valid base64');
  return bytes;
}

function isSignedBy({ signKey }: Person, input: Buffer, signature: Buffer): boolean {
  const x = Buffer.from(signKey, 'hex').toString('base64url');
  return verify(null, input, createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' }), signature);
}

export function openEnvelope(line: Buffer, what: string): Signed {
  checkJsonSize(line, what, LIMITS.statementValues);
  const envelope = envelopeSchema.safeParse(tryJson(line)).data;
  if (!envelope) throw damaged(what, 'its first line is cut or altered');
  const payload = decode(envelope.payload, what);
  checkJsonSize(payload, what, LIMITS.statementValues);
  const json = tryJson(payload);
  if (!isRecord(json)) throw damaged(what, 'its statement cannot be read');
  checkDepth(json, what);
  if (typeof json.version === 'number' && json.version > FORMAT_VERSION) throw newerFormat(what);

  const [signature, second] = envelope.signatures;
  if (!signature || second) throw damaged(what, 'it does not have exactly one signature');
  const signer = personSchema.safeParse(json.signer).data;
  const input = signingInput(payload);
  if (!signer || !isSignedBy(signer, input, decode(signature.sig, what))) {
    throw new TrapsealError(
      'bad-signature',
      `The signature on ${what}${signer ? `, said to be by ${nameWithKey(signer)},` : ''} does not hold: it was damaged or altered after signing.`,
      'Get another copy from whoever signed it.',
    );
  }
  // With a repeated key or bad UTF-8, two verifiers could read two statements in one signed text.
  if (!payload.equals(Buffer.from(JSON.stringify(json)))) throw damaged(what, 'its statement is not compact JSON');
  if (typeof json.kind === 'string' && !Object.hasOwn(KIND_NAMES, json.kind)) throw newerFormat(what);
  return { statement: conform(headerSchema, json, what), hash: sha256(input), line };
}

export function narrow<Statement, S extends Signed>(
  signed: S,
  as: Format<Statement>,
  what: string,
): Omit<S, 'statement'> & Signed<Statement> {
  const [found, wanted] = [signed.statement.kind, as.shape.kind.value];
  if (found !== wanted) {
    throw new TrapsealError(
      'wrong-kind',
      `${what} is ${KIND_NAMES[found]}, but ${KIND_NAMES[wanted]} is needed here.`,
      'See what a file is with: trapseal show FILE',
    );
  }
  return { ...signed, statement: conform(as, signed.statement, what) };
}
