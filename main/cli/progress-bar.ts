import { printable } from '../base/text.ts';
import type { Progress } from '../base/work.ts';

const WIDTH = 24;
const CLEAR_LINE = '\r\x1b[2K';

const timeLeft = (seconds: number) => (seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.ceil(seconds / 60)} min`);

function describe({ step, done, total, secondsLeft }: Progress, withBar: boolean): string {
  const parts = [printable(step)];
  if (done !== undefined && total) {
    const filled = Math.min(WIDTH, Math.floor((done / total) * WIDTH));
    if (withBar) parts.push('█'.repeat(filled) + '░'.repeat(WIDTH - filled));
    parts.push(`${Math.floor((done / total) * 100)}%`);
  }
  if (secondsLeft !== undefined) parts.push(`${timeLeft(secondsLeft)} left`);
  return parts.join('  ');
}

/** Shows progress on stderr: a bar in a terminal, else a line now and then. Quick work shows nothing. */
export function progressBar(): { update(progress: Progress): void; clear(): void } {
  const live = process.stderr.isTTY && process.env.TERM !== 'dumb';
  const interval = live ? 100 : 5000;
  let due = performance.now() + (live ? 300 : interval);
  let drawn = false;
  return {
    update(progress) {
      if (performance.now() < due) return;
      due = performance.now() + interval;
      const text = describe(progress, live);
      process.stderr.write(live ? CLEAR_LINE + text.slice(0, (process.stderr.columns || 80) - 1) : `${text}\n`);
      drawn = live;
    },
    clear() {
      if (drawn) process.stderr.write(CLEAR_LINE);
      drawn = false;
    },
  };
}
