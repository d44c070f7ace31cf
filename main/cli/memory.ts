import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { MB } from '../base/limits.ts';

const ROOMY_BYTES = 270 * MB;
const YOUNG_BYTES = 12 * MB;
const WATCH_MS = 20;

const youngBytes = () => getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')?.space_size ?? 0;

/**
 * V8 sizes its heap by the computer's memory, and would let garbage grow to several times a large set's own size.
 * A running V8 takes no limits, only rates of growth. The old space is held back only once the process is large,
 * since collecting it sooner costs time.
 */
export function keepHeapSmall(): void {
  // The rate holds for threads too. Once it is 1, their young space would stay at its first megabyte.
  setFlagsFromString('--min-semi-space-size=8');
  setInterval(
    () => setFlagsFromString(`--semi-space-growth-factor=${youngBytes() < YOUNG_BYTES ? 2 : 1}`),
    WATCH_MS,
  ).unref();
  const untilLarge = setInterval(() => {
    if (process.memoryUsage.rss() <= ROOMY_BYTES) return;
    setFlagsFromString('--heap-growing-percent=50');
    clearInterval(untilLarge);
  }, WATCH_MS).unref();
}
