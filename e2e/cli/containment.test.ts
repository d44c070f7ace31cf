import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { setLedger } from '../../main/operations/kept.ts';
import { run } from '../../main/operations/run.ts';
import { failureOf, ITEMS, SEALED_TEXTS, sealedSet, submitted } from '../support/ceremony.ts';
import { trapseal } from '../support/cli.ts';
import { assertContainedByCli } from '../support/misbehaving.ts';
import { mockServer } from '../support/sandbox.ts';
import { someone, tempFolder, tempPath } from '../support/vaults.ts';

const [keeper, designer] = [await someone('Keeper'), await someone('Designer')];

test.runIf(process.platform === 'linux')(
  'each misbehaviour succeeds with --unsandboxed and fails by default',
  async () => {
    const folder = tempFolder();
    const env = { HOME: folder, PATH: `${dirname(process.execPath)}:/usr/bin:/bin` };
    await assertContainedByCli(folder, async (...args) => {
      const done = await trapseal(['--json', ...args], { vault: keeper.dir, env });
      expect(done.code, done.stdout).toBe(0);
      return done.json;
    });
  },
);

describe('nothing of an input reaches the designer from a design that', () => {
  test.each([
    ['hangs', 'echo "$line"; echo "$line" >&2; sleep 30', 'void', 0.25],
    ['floods stdout', 'yes "$line"', 'void'],
    ['answers with it', 'echo "It said: $input"', 'confidentlyWrong'],
    ['fails with it', 'echo "$line" >&2; exit 3', 'void'],
    [
      'reports it as a cost',
      `echo "{\\"answer\\":\\"maybe\\",\\"cost\\":$input,\\"tokens\\":$input}"`,
      'confidentlyWrong',
    ],
    ['reports a number of its own', `echo '{"answer":"maybe","cost":0.7365616,"tokens":97365616}'`, 'confidentlyWrong'],
  ])('%s', async (_, act, outcome, timeout) => {
    // With no practice item, the short time-out cannot stop the run before it starts.
    const set = await sealedSet(keeper, { items: ITEMS.filter(({ practice }) => !practice) });
    const script = `read -r line; input=\${line#*input\\":}; input=\${input%\\}}; ${act}`;
    const [submission, out, shown] = [await submitted(designer, set, script), tempPath('x.scorecard'), []];
    const progress = (update) => shown.push(update);
    const card = await keeper.call(run, { submission, admit: true, timeout, concurrency: 6, out }, { progress });

    expect(card.repeats[0].total).toMatchObject({ items: 6, [outcome]: 6 });
    const signed = Buffer.from(JSON.parse(readFileSync(out, 'utf8')).payload, 'base64').toString();
    const told = signed + JSON.stringify([card, shown, await keeper.call(setLedger, { set: set.commit })]);
    expect(signed).toContain(set.commit);
    for (const text of [...SEALED_TEXTS, '7365616']) expect(told).not.toContain(text);
  });
});

test('a set-up command has its own grants, and the design has none of them', async () => {
  const registry = await mockServer(() => 'yes');
  const get = `python3 -I -c "import urllib.request as u; print(u.urlopen('http://${registry.host}').read().decode())"`;
  const set = await sealedSet(keeper);
  const setupGrants = { hosts: [registry.host] };
  const script = `if ${get} >/dev/null 2>&1; then echo reached; else cat fetched; fi`;
  const submission = await submitted(designer, set, script, { setup: `${get} >fetched`, setupAsks: setupGrants });

  expect(await failureOf(keeper.call(run, { submission, admit: true }))).toMatchObject({ code: 'not-granted' });
  const card = await keeper.call(run, { submission, admit: true, setupGrants });
  expect(card).toMatchObject({ setupGrants, grants: { hosts: [] }, repeats: [{ total: { handled: 4, void: 0 } }] });
  expect(registry.requests).toHaveLength(1);
});

test('a grant of a folder that holds the vault is refused, at no cost', async () => {
  const set = await sealedSet(keeper);
  const submission = await submitted(designer, set, 'echo yes');
  const refusal = await failureOf(keeper.call(run, { submission, admit: true, grants: { read: [keeper.dir] } }));
  expect(refusal.message).toMatch('would expose your vault');
  expect(JSON.stringify(await keeper.call(setLedger, { set: set.commit }))).not.toContain('Designer');
});
