/** A small task in shell, which starts quickly: the work is to write 42 into a file. */
export const taskOf = (fields = {}) => ({
  kind: 'task',
  id: 'sum',
  family: 'sums',
  input: 'Write six times seven into answer.txt.',
  files: { 'answer.txt': 'to do' },
  oracle: {
    command: 'sh check.sh',
    files: { 'check.sh': 'cmp -s expected workspace/answer.txt || { echo not it; exit 1; }', expected: '42' },
  },
  references: [
    { role: 'correct', files: { 'answer.txt': '42' } },
    { role: 'naive', files: { 'answer.txt': '13' } },
  ],
  ...fields,
});

export const shellOracle = (script, fields = {}) => ({ command: ['sh', '-c', script], ...fields });

export const DONE = `echo '{"done": true}'`;
export const DEFER = `echo '{"defer": true}'`;
export const SOLVE = 'printf 42 > answer.txt';
