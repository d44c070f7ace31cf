import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parseYaml } from './rows/yaml.ts';
import { setFileSchema } from './schema.ts';

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
const fits = new Ajv({ strict: false, validateFormats: false }).compile(setFileSchema());

test('the published schema is current; write it again with "trapseal schema"', () => {
  expect(JSON.parse(read('docs/set.schema.json'))).toEqual(setFileSchema());
});

test.each(['bug-reports.yaml', 'tasks/tasks.yaml'])('the example %s fits the schema', (name) => {
  fits(parseYaml(read(`fixtures/example/${name}`)));
  expect(fits.errors).toBeNull();
});

test.each([
  { items: [{ input: 'a', traget: 'b' }] },
  { items: [{ input: 'a', defer: 'sometimes' }] },
  { items: [{ kind: 'task', target: 'b' }] },
  { breif: '', items: [] },
])('%j does not fit it', (setFile) => {
  expect(fits(setFile)).toBe(false);
});
