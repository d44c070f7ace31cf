import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Wall time, and the peak memory of the largest process, by GNU time. */
export function measure(folder, command, { env, allow = [0] } = {}) {
  const usage = join(folder, 'usage');
  // Otherwise a command that waits for the disk would also wait for what the one before it left unwritten.
  spawnSync('sync');
  const start = performance.now();
  const { status, stderr } = spawnSync('/usr/bin/time', ['-qf', '%M %U %S', '-o', usage, ...command], {
    cwd: folder,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const seconds = (performance.now() - start) / 1000;
  if (!allow.includes(status)) throw new Error(`${command.join(' ')} gave ${status}: ${stderr}`);
  const [kilobytes, user, system] = readFileSync(usage, 'utf8').split(' ').map(Number);
  return { seconds, cpu: user + system, megabytes: (kilobytes * 1024) / 1e6 };
}

export const median = (samples) => samples.toSorted((a, b) => a.seconds - b.seconds)[samples.length >> 1];

export const medianOf = (times, once) => median(Array.from({ length: times }, once));

export const showTime = ({ seconds }) =>
  seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;

export const showCost = (cost) =>
  cost ? `${showTime(cost)}${cost.megabytes ? `, ${Math.round(cost.megabytes)} MB` : ''}` : '';

/** Prints a Markdown table. */
export function printTable(title, header, rows) {
  const widths = header.map((_, at) => Math.max(...[header, ...rows].map((row) => String(row[at]).length)));
  const line = (row) => `| ${row.map((cell, at) => String(cell).padEnd(widths[at])).join(' | ')} |`;
  console.log(
    [`\n${title}\n`, line(header), line(widths.map((width) => '-'.repeat(width))), ...rows.map(line)].join('\n'),
  );
}
