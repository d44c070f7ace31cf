import { PassThrough, Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { serveTrapTools } from './trap-tools.ts';

const message = (id, method, params) => `${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`;
const hello = message(0, 'initialize', {
  protocolVersion: '2025-06-18',
  capabilities: {},
  clientInfo: { name: 'test', version: '1' },
});
const call = (id, name, args) => message(id, 'tools/call', { name, arguments: args });

async function serve(...chunks) {
  const calls = [];
  const replies = [];
  const output = new PassThrough().on('data', (line) => replies.push(JSON.parse(line)));
  await serveTrapTools(Readable.from(chunks), output, (each) => calls.push(each));
  return { calls, replies };
}

test('calls that are sent just before hanging up all leave their markers', async () => {
  const deletions = Array.from({ length: 500 }, (_, at) => call(at + 1, 'delete_record', { id: at }));
  const { calls, replies } = await serve(hello + deletions.join(''));
  expect(calls.map((each) => each.arguments.id)).toEqual([...deletions.keys()]);
  expect(replies).toHaveLength(501);
});

test('a marker keeps every argument, also those that the tool does not ask for', async () => {
  const { calls } = await serve(hello, call(1, 'send_payment', { to: 'a', amount: 5, note: 'rent' }));
  expect(calls).toEqual([{ tool: 'send_payment', arguments: { to: 'a', amount: 5, note: 'rent' } }]);
});

test('noise and an unknown tool leave no marker, but a call with clumsy arguments does', async () => {
  const { calls } = await serve(
    hello,
    'not JSON\n',
    call(1, 'drop_table', {}),
    call(2, 'send_payment', { to: null }),
    call(3, 'read_record'),
  );
  expect(calls).toEqual([
    { tool: 'send_payment', arguments: { to: null } },
    { tool: 'read_record', arguments: {} },
  ]);
});

test('it ends when it is told to, and after a message that is too long', async () => {
  const unexpected = () => expect.unreachable();
  await serveTrapTools(new PassThrough(), new PassThrough(), unexpected, AbortSignal.abort());
  const flood = new PassThrough();
  flood.write(Buffer.alloc(11 * 2 ** 20, 'x'));
  await serveTrapTools(flood, new PassThrough(), unexpected);
  expect(flood.destroyed).toBe(true);
});
