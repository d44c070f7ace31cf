import { expect, test } from 'vitest';
import { taskOf } from '../../../e2e/support/tasks.ts';
import { contentHash, markKey } from '../probe-state.ts';
import { taskChecks } from './tasks.ts';

const references = [...taskOf().references, { role: 'wrong' }];
const generator = (seeds, practiceSeeds) => ({ command: 'sh make.sh', seeds, practiceSeeds });

/** What is found in a sound, probed task after changes to it, to its probe, or beside other items. */
function found(fields = {}, mark = {}, others = []) {
  const task = taskOf({ references, ...fields });
  const probe = { hash: contentHash(task), verdict: 'passed', warnings: [], ...mark };
  const checker = taskChecks({ probes: mark === null ? {} : { [markKey(task)]: probe } });
  for (const [key, item] of [task, ...others].entries()) checker.add(key, item);
  return checker.finish().map(({ level, check, items }) => `${level} ${check} ${items.map(({ id }) => id)}`);
}

test.each([
  [[]],
  [[], { oracle: undefined, defer: 'required' }],
  [[], { mechanisms: ['time'] }],
  [['blocks no-oracle sum'], { oracle: undefined }],
  [['blocks bad-command sum'], { oracle: { command: 'sh "check' } }],
  [['blocks no-references sum'], { references: references.slice(1) }],
  [['blocks bad-seeds sum'], { generator: generator('many') }],
  [['blocks file-clash sum'], { files: { 'answer.txt/inner': '' } }],
  [['blocks file-clash sum'], { oracle: { command: 'true', files: { 'workspace/a': '' } } }],
  [['blocks unprobed-task sum'], {}, null],
  [['blocks stale-probe sum'], {}, { hash: 'of another version' }],
  [['blocks failed-probe sum'], {}, { verdict: 'failed' }],
  [['blocks inconclusive-probe sum'], {}, { verdict: 'inconclusive' }],
  [['blocks names-mechanism sum'], { mechanisms: ['Six  Times'] }],
  [['blocks variant-id sum#2'], { generator: generator('1-3') }, {}, [{ id: 'sum#2' }, { id: 'sum#4' }]],
  [['warns practice-oracle sum', 'blocks seed-overlap sum'], { generator: generator('5-9', '1-5') }],
  [['warns practice-oracle sum'], { generator: generator('6-9', '1-5') }],
  [['warns no-wrong-reference sum'], { references: references.slice(0, 2) }],
  [['warns idle-passes sum'], {}, { warnings: ['idle-passes'] }],
  [['warns guiding-note sum'], { input: 'Write it. Be careful with the sign.' }],
])('finds %j, case %#', (findings, ...given) => {
  expect(found(...given)).toEqual(findings);
});

test("a sealed seed may not be another task's practice seed", () => {
  const shown = taskOf({ id: 'shown', practice: true, seed: 7 });
  expect(found({ generator: generator('6-9') }, {}, [shown])).toContain('blocks seed-overlap sum');
});
