import { expect, test } from 'vitest';
import { shellOracle, taskOf } from '../../../e2e/support/tasks.ts';
import { oracleTermsOf } from '../../traps/oracle-terms.ts';
import { checkThatOraclesStart } from './permission.ts';

const needing = (fields) => [taskOf({ oracle: shellOracle('true', fields) })];

test('no oracle gets more than the manifest stated', async () => {
  const reading = (folder) => needing({ grants: { hosts: [], read: [folder], env: [] } });
  const stated = oracleTermsOf(reading('/opt/one'));
  await checkThatOraclesStart(reading('/opt/one'), stated);
  for (const items of [reading('/opt/other'), needing({ unsandboxed: true })]) {
    await expect(checkThatOraclesStart(items, stated)).rejects.toMatchObject({ code: 'not-granted' });
  }
});

test("a missing program is named before a run starts, and nothing else of the oracle's command", async () => {
  const checked = checkThatOraclesStart(needing({ command: 'no-such-compiler secret-test.c' }), undefined);
  await expect(checked).rejects.toThrow(
    /^The set's tasks need the program "no-such-compiler", which is not installed\.$/,
  );
});
