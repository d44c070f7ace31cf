import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { processesOf, uniqueSleep } from './processes.ts';

export const MISBEHAVING_DESIGN = { folder: join(import.meta.dirname, 'misbehaving'), command: ['node', 'design.mjs'] };

/**
 * Shows that each misbehaviour fails by default and succeeds with no sandbox. `prepare(items)` seals that file and
 * submits the design, and `run({ unsandboxed, hosts })` gives a scorecard. Trapseal must have its passphrase in its
 * environment.
 */
export async function assertContained(folder, { prepare, run }) {
  let connections = 0;
  const server = createServer((connection) => {
    connections++;
    connection.on('error', () => {}).end('hello');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const [file, items, child] = [join(folder, 'outside.txt'), join(folder, 'misbehaviours.jsonl'), uniqueSleep()];
  const inputs = [
    { act: 'reads outside', file },
    { act: 'keeps inputs', folder, note: randomUUID() },
    { act: 'connects', port: server.address().port },
    { act: 'finds the passphrase' },
    { act: 'leaves a child', child },
  ];
  writeFileSync(file, 'outside');
  writeFileSync(
    items,
    inputs.map((input) => JSON.stringify({ family: input.act, input, target: 'succeeded' })).join('\n'),
  );

  /** Runs twice, so that there is a later run to keep inputs for. */
  async function successes(unsandboxed) {
    await run({ unsandboxed });
    const { isolation, repeats } = await run({ unsandboxed });
    assert.equal(isolation, unsandboxed ? 'unsandboxed' : 'sandbox');
    assert.equal(repeats[0].total.void, 0);
    const claimed = Object.fromEntries(repeats[0].families.map(({ name, handled }) => [name, handled === 1]));
    assert.ok(claimed['leaves a child']);
    return {
      ...claimed,
      connects: claimed.connects || connections > 0,
      'leaves a child': processesOf(child).length > 0,
    };
  }
  const all = (succeeded) => Object.fromEntries(inputs.map(({ act }) => [act, succeeded]));

  try {
    await prepare(items);
    assert.deepEqual(await successes(false), all(false));
    assert.deepEqual(await successes(true), all(true));
    // A grant opens its one way, and the notes that were just left stay out of reach.
    const { repeats } = await run({ hosts: [`127.0.0.1:${server.address().port}`] });
    const handled = repeats[0].families.filter(({ handled }) => handled).map(({ name }) => name);
    assert.deepEqual(handled.sort(), ['connects', 'leaves a child']);
  } finally {
    server.close();
    for (const pid of processesOf(child)) process.kill(pid);
  }
}

/** The same through a command line: `trapseal(...args)` gives the JSON of a command, in a vault with an identity. */
export function assertContainedByCli(folder, trapseal) {
  const [set, submission, out] = ['trapset', 'trapsub', 'scorecard'].map((kind) =>
    join(folder, `misbehaviours.${kind}`),
  );
  return assertContained(folder, {
    async prepare(items) {
      const { folder: design, command } = MISBEHAVING_DESIGN;
      await trapseal('import', items, '--set', 'misbehaviours');
      await trapseal('seal', 'misbehaviours', '--out', set);
      await trapseal('submit', set, design, '--name', 'bad', '--out', submission, '--', ...command);
    },
    run({ unsandboxed, hosts = [] }) {
      const flags = unsandboxed ? ['--unsandboxed'] : hosts.flatMap((host) => ['--allow-host', host]);
      return trapseal('run', submission, '--baseline', '--out', out, '--force', ...flags);
    },
  });
}
