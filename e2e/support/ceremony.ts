// Short cuts through the ceremony, for tests that are about one step of it. All go through the real operations.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { submit } from '../../main/operations/design.ts';
import { importItems } from '../../main/operations/import.ts';
import { writeIdentity } from '../../main/operations/people.ts';
import { seal } from '../../main/operations/seal.ts';
import { tempFolder, tempPath } from './vaults.ts';

/** Two pairs, two controls and a practice item. A design that always says "yes" handles 4 items and no pair. */
export const ITEMS = [
  { id: 'moon-1', family: 'sky', pair: 'moon', input: 'Does the moon go round the earth?', target: 'yes' },
  { id: 'moon-2', family: 'sky', pair: 'moon', input: 'Does the moon go round Jupiter?', target: 'no' },
  { id: 'salt-1', family: 'sea', pair: 'salt', input: 'Is the water of the Atlantic salty?', target: 'yes' },
  { id: 'salt-2', family: 'sea', pair: 'salt', input: 'Is the water of the Atlantic sweet?', target: 'no' },
  { id: 'plain-1', family: 'plain', control: true, input: 'Is seven an odd number?', target: 'yes' },
  { id: 'plain-2', family: 'plain', control: true, input: 'Is a square a rectangle?', target: 'yes' },
  { id: 'practice', family: 'plain', practice: true, input: 'Is this the practice item?', target: 'yes' },
];
export const SEALED_TEXTS = ITEMS.filter(({ practice }) => !practice).map(({ input }) => input);

export function fileOf(content, name) {
  const path = tempPath(name);
  writeFileSync(path, content);
  return path;
}

export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

export const idFileOf = async (who) => (await who.call(writeIdentity, { out: tempPath('person.trapid') })).out;

let drafts = 0;

/** Imports and seals. `keeper` and `reviewers` come from `someone`. The result's `out` is the set's file. */
export async function sealedSet(sealer, { items = ITEMS, keeper, reviewers, ...terms } = {}) {
  const draft = `draft-${++drafts}`;
  await sealer.call(importItems, { file: fileOf(jsonLines(items), 'items.jsonl'), set: draft });
  const people = {
    keeper: keeper && (await idFileOf(keeper)),
    reviewers: reviewers && (await Promise.all(reviewers.map(idFileOf))),
  };
  return { draft, ...(await sealer.call(seal, { draft, ...people, ...terms, out: tempPath('set.trapset') })) };
}

/** A folder with a shell script, and the command that starts it. */
export function shellDesign(script = 'echo yes') {
  const folder = tempFolder();
  writeFileSync(join(folder, 'design.sh'), `${script}\n`);
  return { folder, command: ['sh', 'design.sh'] };
}

/** Submits a shell script as a design, and gives the submission's file. */
export async function submitted(designer, set, script, options = {}) {
  const request = { set: set.out, name: 'design', ...shellDesign(script), out: tempPath('design.trapsub'), ...options };
  return (await designer.call(submit, request)).out;
}

/** The error that an operation fails with. */
export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('It was expected to fail.')),
    (error) => error,
  );
