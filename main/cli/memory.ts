import { setFlagsFromString } from 'node:v8';

const ROOMY_BYTES = 270_000_000;

/**
 * V8 sizes its heap by the computer's memory, and would let garbage grow to several times a large set's own size.
 * Collecting sooner costs time, so it starts only once the process is large.
 */
export function keepHeapSmall(): void {
  const watch = setInterval(() => {
    if (process.memoryUsage.rss() < ROOMY_BYTES) return;
    setFlagsFromString('--heap-growing-percent=50');
    setFlagsFromString('--semi-space-growth-factor=1');
    clearInterval(watch);
  }, 20).unref();
}
