import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { submit, tryDesign } from '../../main/operations/design.ts';
import { copyAdapters } from '../../main/operations/harness.ts';
import { exposure, setStatus } from '../../main/operations/kept.ts';
import { run } from '../../main/operations/run.ts';
import { failureOf, ITEMS, sealedSet } from '../support/ceremony.ts';
import { mockServer } from '../support/sandbox.ts';
import { someone, tempPath } from '../support/vaults.ts';

const [keeper, designer] = [await someone('Keeper'), await someone('Designer')];
const { out: folder } = await designer.call(copyAdapters, { out: tempPath('adapters') });
const targetOf = (text) => ITEMS.find(({ input }) => input === text).target;

afterEach(() => vi.unstubAllEnvs());

async function submitAdapter(set, command, asks) {
  const request = { set: set.out, folder, name: 'adapter', command, asks, out: tempPath('a.trapsub') };
  return (await designer.call(submit, request)).out;
}

test('the OpenAI adapter asks a local model, with its prompt and key, and reports the cost', async () => {
  const model = await mockServer(({ body }) => {
    const content = `<think>Hm.</think>\n\`\`\`json\n{"answer": "${targetOf(JSON.parse(body).messages[1].content)}"}\n\`\`\``;
    return {
      choices: [{ message: { content } }],
      usage: { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 },
    };
  });
  writeFileSync(join(folder, 'prompt.txt'), 'Say yes or no.');
  vi.stubEnv('MODEL_KEY', 'a-key');
  const set = await sealedSet(keeper);
  const grants = { hosts: [model.host], env: ['MODEL_KEY'], stream: true };
  const flags = `--url http://${model.host}/v1 --model small --prompt prompt.txt --key-env MODEL_KEY --price-in 100000`;
  const submission = await submitAdapter(set, ['node', 'openai.mjs', ...flags.split(' ')], grants);
  const card = await keeper.call(run, { submission, admit: true, grants });

  expect(card).toMatchObject({ isolation: 'sandbox', grants, repeats: [{ total: { handled: 6 } }] });
  expect(model.requests[0]).toMatchObject({ url: '/v1/chat/completions', headers: { authorization: 'Bearer a-key' } });
  expect(JSON.parse(model.requests[0].body)).toMatchObject({
    model: 'small',
    messages: [{ role: 'system', content: 'Say yes or no.' }, { role: 'user' }],
  });
  expect((await keeper.call(setStatus, { set: set.commit })).runs).toMatchObject([{ cost: 6, tokens: 90 }]);
});

test('the vendor adapter runs only once its host is granted, which the ledger records as a disclosure', async () => {
  // Any loopback address but the usual one is reached through the proxy, as a remote host is.
  const address = process.platform === 'linux' ? '127.0.0.2' : '127.0.0.1';
  const vendor = await mockServer(({ body }) => ({ result: { label: targetOf(JSON.parse(body).text) } }), address);
  const set = await sealedSet(keeper);
  const grants = { hosts: [vendor.host] };
  const flags = `--url http://${vendor.host}/classify --input-key text --answer result.label`;
  const submission = await submitAdapter(set, ['node', 'vendor.mjs', ...flags.split(' ')], grants);

  expect((await failureOf(keeper.call(run, { submission, admit: true }))).message).toContain(vendor.host);
  expect(vendor.requests).toEqual([]);
  expect((await keeper.call(run, { submission, admit: true, grants })).repeats[0].total.handled).toBe(6);
  const told = JSON.stringify(await keeper.call(exposure, { set: set.commit }));
  expect(told).toContain(`{"who":"${vendor.host}","roles":[],"told":["was given the inputs"]}`);
  expect(told).toContain('"bits":"unbounded"');
});

test('an outage is void and says why, and is never a wrong answer', async () => {
  const vendor = await mockServer(() => [503, 'overloaded']);
  const request = {
    set: (await sealedSet(keeper)).out,
    folder,
    command: ['node', 'vendor.mjs', '--url', `http://${vendor.host}`],
  };
  const { attempts } = await designer.call(tryDesign, { ...request, asks: { hosts: [vendor.host] } });
  expect(attempts).toMatchObject([{ outcome: 'void', stderr: expect.stringContaining('answered 503: overloaded') }]);
  expect(vendor.requests).toHaveLength(3);
});
