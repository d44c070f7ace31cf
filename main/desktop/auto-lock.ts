import { type BrowserWindow, powerMonitor } from 'electron';
import type { Core } from './core.ts';
import { preferences } from './preferences.ts';

const CHECK_INTERVAL_MS = 2000;

/** Locks with the screen, and when nobody has touched the window for a while and no work is under way. */
export function lockAutomatically(window: BrowserWindow, core: Core): void {
  // The wall clock, because it goes on while the computer sleeps.
  let lastActive = Date.now();
  const touch = () => {
    lastActive = Date.now();
  };
  window.webContents.on('input-event', touch);
  powerMonitor.on('lock-screen', () => core.lockUnattended());
  powerMonitor.on('suspend', () => core.lockUnattended());

  setInterval(() => {
    if (!core.unlocked || core.hasLongWork) touch();
    if (!core.unlocked) return;
    const isIdle = !core.busy && Date.now() - lastActive > preferences().idleMinutes * 60_000;
    // Linux sends no event when its screen locks.
    if (isIdle || powerMonitor.getSystemIdleState(1) === 'locked') core.lockUnattended();
  }, CHECK_INTERVAL_MS);
}
