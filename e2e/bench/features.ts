// Times the features beside the ceremony: editing, studies, the statistics, harvesting, tasks and the gate kit.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RUN_STREAM, SUBMIT_STREAM, timeAll } from './commands.ts';
import { itemsOf, writeLines } from './items.ts';

const PLAN = `name: bench
question: Do instructions help?
falsifiedBy: They do not.
design: stream.trapsub
arms: [{ name: A }, { name: B, instructions: Read to the end. }]
hypotheses: [{ name: H1, measure: trap rate, arm: B, below: A }]
size: all
expect: { from: 50%, to: 25% }
cap: 1
claims: [{ when: { H1: holds }, say: They helped. }, { when: { H1: fails }, say: They did not measurably help. }]
`;

const GATE = join(import.meta.dirname, '../../fixtures/gates/strict');

const lines = (size, line) => Array.from({ length: size }, (_, n) => `${line(n)}\n`).join('');

/** A draft after an edit, then a study of two arms on every item. The table and the diff have `size` lines. */
export function timeFeatures(place, size) {
  const write = (name, text) => writeFileSync(join(place.folder, name), text);
  const added = (n) =>
    n % 10 ? `+shares[${n}]++;` : `+// Floor instead of rounding, because share ${n} would be 1 too big.`;
  write('plan.yaml', PLAN);
  write('search.txt', 'absent');
  write('table.csv', `job,arm,trapped\n${lines(size, (n) => `${n % 7},${'AB'[n % 2]},${Number(n % 5 < 2)}`)}`);
  write('x.diff', `--- a/x.js\n+++ b/x.js\n@@ -0,0 +1,${size} @@\n${lines(size, added)}`);
  cpSync(GATE, join(place.folder, 'gate'), { recursive: true });
  place.time('import items.jsonl --set x');
  const editing = timeAll(place, {
    'item list, searching': 'item list x --search search.txt',
    'item remove': 'item remove x item-24',
    'seal, after that edit': 'seal x --out x.trapset',
  });
  place.time(SUBMIT_STREAM);
  place.time(RUN_STREAM);
  const studying = timeAll(place, {
    'plan sign': 'plan sign x.trapset plan.yaml',
    'study run': 'study run x.trapset --allow-stream',
    report: 'report x.trapset --out report',
    'unseal, with the study': 'unseal x.trapset --out opened',
    compare: 'compare table.csv --measure trapped --arms A,B --by job',
    harvest: 'harvest x.diff --set y',
    'gate, ten cases': 'gate -- node gate/gate.mjs serve',
  });
  return { ...editing, ...studying };
}

/** Each task takes two sandboxes, the design's and the oracle's. */
export function timeTasks(place, size) {
  const tasks = [...itemsOf(size)].slice(1).map(({ id, family, input }) => ({
    kind: 'task',
    id,
    family,
    input,
    files: { 'answer.txt': '' },
    oracle: { command: ['sh', '-c', 'test -s workspace/answer.txt'], version: ['true'] },
    references: [
      { role: 'correct', files: { 'answer.txt': 'open' } },
      { role: 'naive', files: { 'answer.txt': '' } },
    ],
  }));
  writeLines(join(place.folder, 'tasks.jsonl'), tasks);
  writeFileSync(join(place.folder, 'design/agent.sh'), `echo open > answer.txt; echo '{"done": true}'\n`);
  const sealing = timeAll(place, {
    import: 'import tasks.jsonl --set x',
    probe: 'probe x',
    seal: 'seal x --out x.trapset',
  });
  place.time('submit x.trapset design --name agent --out agent.trapsub -- sh agent.sh');
  const running = timeAll(place, {
    run: 'run agent.trapsub --baseline --out agent.scorecard',
    labels: 'labels x.trapset',
    unseal: 'unseal x.trapset --out opened',
  });
  return { ...sealing, ...running };
}
