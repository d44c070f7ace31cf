import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { PASSPHRASE, someone } from '../../e2e/support/vaults.ts';
import { Vault } from '../../store/vault.ts';
import { unwatched } from '../base/work.ts';
import { Draft } from '../traps/draft.ts';
import * as everyOperation from './index.ts';
import { Session } from './session.ts';

const EXAMPLE = join(import.meta.dirname, '../../fixtures/example/bug-reports.yaml');

const operations = { ...everyOperation };
const sealer = await someone();
/** A second connection to the vault, as the command line has while the window is open. */
const elsewhere = new Session(sealer.dir).use(await Vault.unlock(sealer.dir, PASSPHRASE));
afterAll(() => elsewhere.lock());

let drafts = 0;
async function start(settings = {}) {
  const draft = `draft ${++drafts}`;
  await sealer.call(operations.newDraft, { name: draft, ...settings });
  const here = (name, input) => sealer.call(operations[name], { draft, ...input });
  const there = (name, input) => operations[name].call({ draft, ...input }, { ...unwatched, session: elsewhere });
  const stored = Draft.named(sealer.vault, draft);
  const items = () => [...stored.items()].map(([, item]) => item);
  const ids = async (where) => (await here('listItems', { where })).items.map(({ id }) => id);
  return { draft, stored, here, there, items, ids, state: () => ({ items: items(), ...stored.record.settings }) };
}

async function example() {
  const started = await start();
  await sealer.call(operations.importItems, { file: EXAMPLE, set: started.draft });
  return started;
}

test('the example set carries its 35 decisions, and has no findings', async () => {
  const { here } = await example();
  const { grid, sealed } = await here('showDraft', { details: true });
  expect([grid.kept + grid.dropped, grid.undecided]).toEqual([35, 0]);
  expect(sealed.cells.filter(({ reason }) => reason)).toHaveLength(35);
  expect((await here('checkDraft')).findings).toEqual([]);
  expect(await here('countDraft')).toMatchObject({ items: 25, paired: 22, controls: 3, practice: 5 });
});

test('drafts are made, renamed and deleted, and a deleted one leaves no rows', async () => {
  const rows = () =>
    sealer.vault.sql('SELECT (SELECT count(*) FROM pages) + (SELECT count(*) FROM documents) n').get().n;
  const other = await start();
  const before = rows();
  const { draft, here, stored } = await example();
  await here('removeItems', { where: { role: 'control' } });
  await expect(sealer.call(operations.newDraft, { name: draft })).rejects.toMatchObject({ code: 'exists' });
  await expect(here('renameDraft', { name: other.draft })).rejects.toMatchObject({ code: 'exists' });
  await here('renameDraft', { name: 'renamed' });
  expect((await sealer.call(operations.listDrafts)).drafts.at(-1)).toMatchObject({ name: 'renamed', items: 27 });
  expect((await here('showDraft', { draft: stored.id })).name).toBe('renamed');
  await here('deleteDraft', { draft: 'renamed' });
  expect(rows()).toBe(before);
});

test('keeping a cell writes its pair, and a cell is dropped only with a reason', async () => {
  const { here, items } = await start({ template: 'invoice' });
  const drop = (cell) =>
    here('decideCells', { cells: [{ part: 'dates', word: 'no', decision: 'dropped', reason: 'r' }, cell] });
  await expect(drop({ part: 'totals', word: 'no', decision: 'dropped' })).rejects.toThrow('with a reason');
  await expect(drop({ part: 'logo', word: 'no', decision: 'kept' })).rejects.toThrow('no such cell');
  await here('addBlankItem', { blank: { what: 'pair', cell: 'totals/reverse' } });
  expect((await here('showDraft')).grid).toEqual({ kept: 1, dropped: 0, undecided: 34 });
  expect(items()).toMatchObject(
    ['base', 'copy'].map((half) => ({
      id: `pair-1-${half}`,
      pair: 'pair-1',
      cell: 'totals/reverse',
      input: { totals: '' },
    })),
  );
});

test('a lone item gets a copy, once', async () => {
  const { here, stored, items } = await start();
  const of = stored.add([{ id: 'pair-4', family: 'f', input: 'text', target: 'a' }]);
  await here('addBlankItem', { blank: { what: 'copy', of } });
  expect(items()[1]).toEqual({ id: 'pair-5-copy', family: 'f', input: 'text', pair: items()[0].pair });
  await expect(here('addBlankItem', { blank: { what: 'copy', of } })).rejects.toMatchObject({ code: 'refused' });
});

test('items are found by words, family, role, cell and finding', async () => {
  const { here, ids } = await example();
  expect(await ids({ search: 'lid INBOX' })).toEqual(['wake-copy']);
  expect(await ids({ search: 'lid INBOX (' })).toEqual([]);
  expect(await ids({ search: 'flicker', family: 'second look' })).toEqual(['wake-base', 'wake-copy']);
  expect(await ids({ role: 'practice' })).toHaveLength(5);
  expect(await ids({ cell: 'thread/reverse' })).toHaveLength(2);
  await here('editItems', { where: { ids: ['wake-base'] }, fields: { target: null }, parts: { title: 'Cafe\u0301' } });
  expect(await ids({ check: 'missing-target' })).toEqual(['wake-base']);
  expect(await ids({ search: 'CAF\u00c9' })).toEqual(['wake-base']);
  expect((await here('listItems', { limit: 2 })).items).toMatchObject([
    { half: 'base', blocked: true },
    { half: 'copy' },
  ]);
  await expect(ids({ ids: ['wake-base', 'nobody'] })).rejects.toMatchObject({ code: 'not-found' });
});

test('a hasty page of a search holds the same items', async () => {
  const { here, stored } = await start();
  stored.add(
    Array.from({ length: 3000 }, (_, n) => ({
      id: `i${n}`,
      family: 'f',
      input: `${'word '.repeat(100)}${n % 2 ? 'odd' : 'even'}`,
    })),
  );
  const asked = { where: { search: 'odd' }, offset: 500, limit: 50 };
  const hasty = await here('listItems', { ...asked, hasty: true });
  expect(await here('listItems', asked)).toEqual({ total: 1500, items: hasty.items });
  expect(hasty.items.at(-1).id).toBe('i1099');
});

test('a typed answer is judged on both halves', async () => {
  const { here } = await example();
  const reply = JSON.stringify({ answer: { kind: 'defect', actionable: 'yes', urgency: '1' } });
  expect((await here('tryReply', { where: { ids: ['wake-copy'] }, reply })).outcomes).toMatchObject([
    { id: 'wake-base', outcome: 'handled' },
    { id: 'wake-copy', outcome: 'confidentlyWrong' },
  ]);
});

test('targets follow the fields of the form, and inputs and decisions follow their part', async () => {
  const { here, stored, items } = await start({ addParts: ['body'] });
  stored.add([
    { id: 'a', family: 'f', cell: 'body/no', input: { body: 'b', to: 't' }, target: ['x', 'y'], wrong: { not: 'x' } },
  ]);
  const text = (...names) => names.map((name) => ({ name, type: 'text' }));
  await here('changeSettings', { form: text('kind', 'note'), fields: [['answer', 'kind']] });
  expect(items()).toMatchObject([{ target: { kind: ['x', 'y'] }, wrong: { kind: { not: 'x' } } }]);
  await here('changeSettings', { form: text('note'), fields: [['kind', null]] });
  await here('decideCells', { cells: [{ part: 'body', word: 'no', decision: 'kept' }] });
  await expect(here('renamePart', { from: 'body', to: 'to' })).rejects.toMatchObject({ code: 'exists' });
  await here('renamePart', { from: 'body', to: 'a/b' });
  expect(JSON.stringify(items())).toBe('[{"id":"a","family":"f","cell":"a/b/no","input":{"a/b":"b","to":"t"}}]');
  expect(stored.record.settings.grid).toEqual([{ part: 'a/b', word: 'no', decision: 'kept' }]);
});

describe('undo', () => {
  const inOrder = ({ grid, ...state }) => ({ ...state, grid: new Set(grid) });

  test('takes back every kind of edit, and redo makes it again', async () => {
    const { here, there, state, stored } = await example();
    const states = [inOrder(state())];
    for (const [name, input] of [
      ['editDraft', { edits: [{ key: 0, part: 'title', value: 'new' }] }],
      ['addBlankItem', { blank: { what: 'pair', cell: 'title/no' } }],
      ['editItems', { where: { role: 'paired' }, fields: { defer: 'allowed', why: null } }],
      ['removeItems', { where: { family: 'tone' } }],
      ['renameFamily', { from: 'scope', to: 'evidence' }],
      ['renamePart', { from: 'thread', to: 'comments' }],
      ['changeSettings', { title: 't', removeParts: ['steps'], confounds: { clear: true } }],
      ['changeSettings', { form: stored.record.settings.form.slice(1), fields: [['kind', null]] }],
    ]) {
      await here(name, input);
      expect(inOrder(state())).not.toEqual(states.at(-1));
      states.push(inOrder(state()));
    }
    for (const earlier of states.toReversed().slice(1)) {
      await there('undoEdit');
      expect(inOrder(state())).toEqual(earlier);
    }
    for (const later of states.slice(1)) {
      await here('undoEdit', { redo: true });
      expect(inOrder(state())).toEqual(later);
    }
    await expect(here('undoEdit', { redo: true })).rejects.toThrow('nothing to redo');
  });

  test('takes back a run of typing at once', async () => {
    const { here, state } = await start();
    for (const value of ['a', 'ab', 'abc'])
      await here('editDraft', { edits: [{ setting: 'brief', value, was: value.slice(0, -1) }] });
    await here('undoEdit');
    expect(state().brief).toBe('');
  });
});

describe('two writers', () => {
  test('keep both their changes to one item, and see each other', async () => {
    const { here, there, items, ids } = await example();
    expect(await ids({ search: 'from thereabouts' })).toEqual([]);
    await there('editItems', { where: { ids: ['wake-base'] }, parts: { thread: 'from thereabouts' } });
    const saved = await here('editDraft', { edits: [{ key: 0, part: 'attachments', value: 'from here', was: '' }] });
    expect(saved.overwrote).toBe(false);
    expect(items()[0].input).toMatchObject({ thread: 'from thereabouts', attachments: 'from here' });
    expect(await ids({ search: 'from thereabouts' })).toEqual(['wake-base']);
  });

  test('lose neither text where both write in one place', async () => {
    const { here, there, items } = await example();
    const type = (value, was) => here('editDraft', { edits: [{ key: 0, part: 'thread', value, was }] });
    await type('m', '');
    await there('editItems', { where: { keys: [0] }, parts: { thread: 'theirs' } });
    expect((await type('mine', 'm')).overwrote).toBe(true);
    await here('undoEdit');
    expect(items()[0].input.thread).toBe('theirs');
    await here('undoEdit', { redo: true });
    expect(items()[0].input.thread).toBe('mine');
  });

  test('are told when an item has gone', async () => {
    const { here, there } = await example();
    await there('removeItems', { where: { keys: [0] } });
    await expect(here('editDraft', { edits: [{ key: 0, field: 'why', value: 'w' }] })).rejects.toThrow(
      'has been removed',
    );
  });

  test('get findings that are current, even if the draft changes during the check', async () => {
    const { draft, stored, there } = await start();
    stored.add(
      Array.from({ length: 5000 }, (_, n) => ({ id: `i${n}`, family: 'f', input: `case ${n}`, target: `t${n}` })),
    );
    const checking = sealer.call(operations.checkDraft, { draft });
    await there('editDraft', { edits: [{ key: 0, field: 'target' }] });
    expect((await checking).findings[0]).toMatchObject({ check: 'missing-target', items: [{ id: 'i0' }] });
  });
});

test('a bad edit changes nothing, and its error quotes nothing', async () => {
  const { here, state, stored } = await example();
  stored.add([{ id: 'plain', family: 'f', input: 'text' }]);
  const before = state();
  await expect(here('editItems', { fields: { why: 'w', defer: 'SECRET' } })).rejects.toThrow(
    '"defer" must be one of: misses, allowed, required.',
  );
  await expect(here('editItems', { parts: { title: 'SECRET' } })).rejects.toThrow('The input has no such part.');
  await expect(here('editDraft', { edits: [{ setting: 'threshold', value: 2 }] })).rejects.toThrow('at most 1');
  expect(state()).toEqual(before);
});

test('a sealed draft can be read and not edited', async () => {
  const { here, stored, ids } = await example();
  stored.edit((record) => Object.assign(record, { commit: 'c'.repeat(64) }));
  for (const [name, input] of [
    ['editDraft', { edits: [{ setting: 'title', value: 't' }] }],
    ['addBlankItem', { blank: { what: 'control' } }],
    ['removeItems', {}],
    ['undoEdit', {}],
  ]) {
    await expect(here(name, input)).rejects.toThrow('is sealed');
  }
  expect(await ids({})).toHaveLength(30);
});
