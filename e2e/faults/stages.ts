// The four steps that write the most, on a set that is large enough to be interrupted in them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const SIZE = 2000;
export const MARK = 'the heron waits by the weir';

const STREAM_DESIGN = `require('node:readline').createInterface({ input: process.stdin })
  .on('line', (line) => console.log(JSON.stringify({ id: JSON.parse(line).id, answer: 'yes' })));`;

/** Writes the items and a streaming design that handles half of them. */
export function writeSources(folder) {
  const item = (n) => ({ id: `n${n}`, input: `${n} ${`${MARK} `.repeat(36)}`, target: n % 2 ? 'yes' : 'no' });
  const items = join(folder, 'items.jsonl');
  writeFileSync(items, Array.from({ length: SIZE }, (_, n) => `${JSON.stringify(item(n))}\n`).join(''));
  writeFileSync(join(folder, 'design.cjs'), STREAM_DESIGN);
  writeFileSync(join(folder, '.gitignore'), 'items.jsonl\n');
  return { items, design: { folder, name: 'yes', command: ['node', 'design.cjs'], asks: { stream: true } } };
}
