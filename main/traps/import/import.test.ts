import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { failureOf, fileOf, jsonLines } from '../../../e2e/support/ceremony.ts';
import { importedFile } from '../../../e2e/support/importing.ts';
import { someone } from '../../../e2e/support/vaults.ts';
import { importItems, previewImport } from '../../operations/import.ts';
import { Draft } from '../draft.ts';
import { travel } from '../editing/edit.ts';
import { TEXT_FORM } from '../form.ts';
import { meets } from '../target.ts';

const sealer = await someone();
const imported = (content, name, options) => importedFile(sealer, fileOf(content, name), options);
const refusal = (...given) => failureOf(imported(...given));

describe('an import', () => {
  test('adds nothing the second time, even from another format, and keeps rows that are equal', async () => {
    const first = await imported('input,target\na,1\na,1\nb,2\n', 'a.csv');
    expect(first.done).toMatchObject({ items: 3, skipped: 0 });
    const rows = [
      { input: 'b', target: 2 },
      { input: 'a', target: '1' },
      { input: 'c', target: 3 },
    ];
    const second = await imported(jsonLines(rows), 'a.jsonl', { set: first.set });
    expect(second.done).toMatchObject({ items: 1, skipped: 2, total: 4 });
  });

  test('replaces items by id when told to, and is one step of undo with its settings', async () => {
    const first = await imported('id,input,target\nx,a,1\ny,b,2\n', 'a.csv');
    const { set } = first;
    const again = 'brief: New\nitems: [{id: z, input: c, target: 3}, {id: x, input: a, target: 9}]';
    const second = await imported(again, 'a.yaml', { set, replace: true });
    expect(second.done).toMatchObject({ items: 1, replaced: 1, skipped: 0, total: 3 });
    expect(second.items.map(({ id, target }) => `${id}${target}`)).toEqual(['x9', 'y2', 'z3']);
    const held = () => ({
      items: [...first.draft.items()].map(([, item]) => item),
      settings: first.draft.record.settings,
    });
    travel(first.draft, 'undo');
    expect(held()).toEqual({ items: first.items, settings: first.settings });
    expect(() => travel(first.draft, 'undo')).toThrow('nothing to undo');
    travel(first.draft, 'redo');
    expect(held()).toEqual({ items: second.items, settings: second.settings });
  });

  test('says so where a file without ids has changed since it was imported', async () => {
    const file = fileOf('input,target\na,1\n', 'a.csv');
    const { set } = await importedFile(sealer, file);
    expect((await importedFile(sealer, file, { set })).done.notes).toEqual([]);
    writeFileSync(file, 'input,target\na,2\n');
    expect((await importedFile(sealer, file, { set })).done.notes[0]).toContain('imported before');
  });

  test('says so where a target in a table looks like JSON and stays text', async () => {
    const { items, done } = await imported('input,target\na,"[1,2]"\n', 'a.csv');
    expect([items[0].target, done.notes]).toEqual(['[1,2]', [expect.stringContaining('target_json')]]);
  });

  test('names a bad row by its line, quotes none of it, and changes nothing', async () => {
    const { set } = await imported('input,target\na,1\n', 'a.csv');
    const bad = 'input,target\n"two\nlines",1\n\nthe secret input,\n';
    for (const into of [set, 'never made']) {
      expect((await refusal(bad, 'a.csv', { set: into, title: 'New' })).message).toBe('Line 5 has no target.');
    }
    expect(Draft.named(sealer.vault, set).lines.length).toBe(1);
    expect(Draft.named(sealer.vault, set).record.settings.title).toBe(set);
    expect(Draft.find(sealer.vault, 'never made')).toBeUndefined();
  });

  test('refuses an id that is repeated, or held with other content', async () => {
    expect((await refusal('id,input,target\nx,a,1\nx,b,2\n', 'a.csv')).message).toMatch(/Line 3 repeats .* line 2/);
    const { set } = await imported('id,input,target\nx,a,1\n', 'a.csv');
    expect((await refusal('id,input,target\nx,a,2\n', 'a.csv', { set })).message).toMatch(/other content/);
  });

  test('that is cancelled adds nothing', async () => {
    const file = fileOf('input,target\na,1\n', 'a.csv');
    await expect(sealer.call(importItems, { file, set: 'stopped' }, { signal: AbortSignal.abort() })).rejects.toThrow();
    expect(Draft.find(sealer.vault, 'stopped')).toBeUndefined();
  });

  test.each([
    ['a.csv', 'input,target\nq,007\nr,no\ns,1.10\n'],
    ['a.yaml', '- {input: q, target: 007}\n- {input: r, target: no}\n- {input: s, target: 1.10}\n'],
    ['a.json', '[{"input":"q","target":"007"},{"input":"r","target":"no"},{"input":"s","target":1.10}]'],
  ])('keeps text as typed in %s', async (name, content) => {
    expect((await imported(content, name)).items.map(({ target }) => target)).toEqual(['007', 'no', '1.10']);
  });
});

describe('columns', () => {
  test('make an input of parts and a target of fields', async () => {
    const options = { input: ['title', 'steps'], target: ['kind=label', 'urgency'], metadata: ['owner'] };
    const { items, settings, done } = await imported(
      'Title,Steps,Label,Urgency,Owner,Spare\nt,,bug,2,me,x\n',
      'a.csv',
      options,
    );
    expect(items).toMatchObject([
      { input: { Title: 't', Steps: '' }, target: { kind: 'bug', urgency: '2' }, metadata: { Owner: 'me' } },
    ]);
    expect(settings.form.map(({ name }) => name)).toEqual(['kind', 'urgency']);
    expect(done.notes).toEqual(['Columns left out: "Spare".']);
  });

  test('become public only when they are named family', async () => {
    const { items, settings } = await imported('text,label,category\na,spam,spam\n', 'a.csv');
    expect(items[0].family).toBe('all');
    expect(settings.form).toEqual(TEXT_FORM);
  });

  test('give one family for its spellings', async () => {
    const { items, done } = await imported('input,target,family\na,1,Tone\nb,1, tone.\nc,1,Scope\n', 'a.csv');
    expect(items.map(({ family }) => family)).toEqual(['Tone', 'Tone', 'Scope']);
    expect(done.notes).toEqual([expect.stringContaining('Line 3')]);
  });

  test('hold a pair in one row, whose halves a design cannot tell apart', async () => {
    const halves = [
      { column: 'good', answer: 'yes' },
      { column: 'bad', target: 'verdict' },
    ];
    const { items } = await imported('good,bad,verdict\nfine,wrong,no\n', 'a.csv', { halves });
    expect(items).toMatchObject([
      { input: 'fine', target: 'yes' },
      { input: 'wrong', target: 'no', pair: items[0].pair },
    ]);
    expect(items[0].pair).toBeTruthy();
  });

  test.each([
    ['question,prompt,answer\na,b,c\n', {}, /could be the column "question" or "prompt"/],
    ['input,Input ,target\na,b,c\n', { input: ['INPUT'] }, /Two columns/],
    ['input,target\na,b\n', { family: 'group' }, /no column "group"/],
    ['input,target\na,b,c\n', {}, /Line 2 has 3 cells/],
    ['input,target\n"a,b\n', {}, /Line 2 has a double quote/],
    ['input,target,control\na,b,perhaps\n', {}, /"control" that must be yes or no/],
    ['input,target\n', {}, /no items/],
  ])('are never guessed at in %j', async (content, options, message) => {
    expect((await refusal(content, 'a.csv', options)).message).toMatch(message);
  });

  test('are not listed where the first row may be an item', async () => {
    const { message, hint } = await refusal('secret,yes\nother,no\n', 'a.csv');
    expect(message + hint).not.toContain('secret');
  });
});

describe("promptfoo's assertions", () => {
  test.each([
    ['Paris', 'Paris', 'paris'],
    ['contains: Par', 'in Paris', 'in paris'],
    ['icontains:par', 'PARIS', 'Rome'],
    ['not-contains:a.b', 'axb', 'a.b'],
    ['"contains-all:a,b"', 'ba', 'a'],
    ['"icontains-any:a,b"', 'B', 'c'],
    ['starts-with:No', 'No way', 'Oh No'],
    ['regex:^\\d+$', '12', '12a'],
  ])('%s accepts %j and not %j', async (assertion, right, wrong) => {
    const [{ target }] = (await imported(`city,__expected\nq,${assertion}\n`, 'a.csv')).items;
    expect([right, wrong].map((answer) => meets(target, { answer }, TEXT_FORM))).toEqual([true, false]);
  });

  test.each([
    ['- vars: {a: b}\n  assert: [{type: llm-rubric, value: kind}]', /Line 1 .*"llm-rubric"/],
    ['- vars: {a: b}\n  assert: [{type: equals, value: "file://x.js"}]', /a file or a template/],
    ['- vars: {a: b}\n  threshold: 0.5\n  assert: [{type: equals, value: x}]', /"threshold"/],
    ['defaultTest: {assert: []}\ntests:\n- vars: {a: b}\n  assert: [{type: equals, value: x}]', /defaultTest/],
  ])('are named where they cannot be honoured: %j', async (content, message) => {
    expect((await refusal(content, 'tests.yaml')).message).toMatch(message);
  });
});

describe('a set file', () => {
  test('brings its settings and its grid', async () => {
    const { done, settings } = await importedFile(
      sealer,
      join(import.meta.dirname, '../../../fixtures/example/bug-reports.yaml'),
    );
    expect(done).toMatchObject({ items: 30, pairs: expect.any(Number), practice: 5 });
    expect(settings.grid).toHaveLength(35);
    expect(settings.form.map(({ type }) => type)).toEqual(['choice', 'boolean', 'number']);
  });

  test('may write its form in short', async () => {
    const { settings } = await imported('form: {kind: [bug, idea], urgency: 0..3, new: boolean}\nitems: []', 'a.yaml');
    expect(settings.form).toEqual([
      { name: 'kind', type: 'choice', choices: ['bug', 'idea'] },
      { name: 'urgency', type: 'number', min: 0, max: 3 },
      { name: 'new', type: 'boolean' },
    ]);
  });

  test.each([
    ['items:\n- input: a\n  target: b\n- input: c\n  traget: d\n', /Line 4 .*"traget"/],
    ['breif: x\nitems: []', /unknown setting "breif"/],
    ['threshold: 2\nitems: []', /"threshold" must be at most 1/],
  ])('has no field that is passed over: %j', async (content, message) => {
    expect((await refusal(content, 'a.yaml')).message).toMatch(message);
  });
});

test('a preview shows the columns beside a fault, and changes nothing', async () => {
  const request = { file: fileOf('mail,verdict,family\nHello,ham,greetings\n', 'a.csv'), set: 'previewed' };
  const unmapped = await sealer.call(previewImport, request);
  expect(unmapped.failure.message).toMatch(/usual name for the input/);
  expect(unmapped.columns.map(({ use, values }) => [use, ...values])).toEqual([
    ['unused', 'Hello'],
    ['unused', 'ham'],
    ['family', 'greetings'],
  ]);
  const mapped = await sealer.call(previewImport, { ...request, input: ['mail'], target: ['verdict'] });
  expect(mapped).toMatchObject({
    failure: undefined,
    items: [{ line: 2, handling: 'ham', parts: [{ text: 'Hello' }] }],
  });
  expect(Draft.find(sealer.vault, 'previewed')).toBeUndefined();
});

test("a table's last row of totals is not taken for an item", async () => {
  const rows = ['Add 1 and 2,3', 'Add 2 and 2,4'];
  expect((await refusal(`input,target\n${rows.join('\n')}\nTotal,7\n`, 'a.csv')).message).toMatch(/Line 4 .* totals/);
  expect((await imported(`input,target\n${rows.join('\nTotal,7\n')}\n`, 'a.csv')).items).toHaveLength(3);
});
