import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { fileOf, ITEMS, jsonLines } from '../../../e2e/support/ceremony.ts';
import { someone, tempPath } from '../../../e2e/support/vaults.ts';
import { editItems } from '../../operations/draft-items.ts';
import { changeSettings } from '../../operations/draft-settings.ts';
import { importItems } from '../../operations/import.ts';
import { seal } from '../../operations/seal.ts';
import { Draft } from '../draft.ts';
import { travel } from '../editing/edit.ts';
import { startSurvey } from './survey.ts';
import { stampOf, storedSurvey } from './survey-store.ts';

const { call, vault } = await someone();
const many = Array.from({ length: 2000 }, (_, n) => ({
  id: `n${n}`,
  family: 'many',
  input: `Case ${n}`,
  target: `t${n}`,
}));
const file = fileOf(jsonLines([...many, ...ITEMS]), 'items.jsonl');
const sealing = (draft) => call(seal, { draft, out: tempPath('set.trapset') });

test('what an import finds on the way is what a check would, and a seal counts by it', async () => {
  await call(importItems, { file, set: 'fresh', brief: 'Answer yes or no.' });
  const draft = Draft.named(vault, 'fresh');
  const surveyor = startSurvey(draft.record);
  for (const [key, item] of draft.items()) surveyor.add(key, item);
  expect(storedSurvey(draft, stampOf(draft))).toEqual(surveyor.finish());
  expect(await sealing('fresh')).toMatchObject({ items: 2006, pairs: 2, controls: 2, practice: [{ id: 'practice' }] });
});

test.each([
  ['an item', editItems, { where: { ids: ['n7'] }, fields: { target: null } }, 'has no target'],
  ['the brief', changeSettings, { brief: `For example: ${ITEMS[0].input}` }, 'quoted in a public field'],
  [
    'an item by an import',
    importItems,
    { file: fileOf(jsonLines([{ ...many[7], pair: 'p' }]), 'new.jsonl'), replace: true },
    'one sealed half',
  ],
  [
    'the list of items',
    importItems,
    { file: fileOf(jsonLines([{ input: 'Alone', target: 'a', pair: 'p' }]), 'more.jsonl') },
    'one sealed half',
  ],
])('a stored survey does not outlive a change to %s', async (draft, operation, change, finding) => {
  await call(importItems, { file, set: draft });
  await call(operation, { draft, set: draft, ...change });
  await expect(sealing(draft)).rejects.toThrow(finding);
});

test('a stored survey does not outlive an undo, nor stand for items that came meanwhile', async () => {
  new Draft(vault).create('undone');
  await call(importItems, { file, set: 'undone' });
  travel(Draft.named(vault, 'undone'), 'undo');
  await expect(sealing('undone')).rejects.toThrow('nothing to seal');

  const raced = new Draft(vault).create('raced');
  const importing = call(importItems, { file, set: 'raced' });
  await setImmediate();
  raced.add([{ id: 'x', family: 'many' }]);
  await importing;
  await expect(sealing('raced')).rejects.toThrow('has no input');
});
