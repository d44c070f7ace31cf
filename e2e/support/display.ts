import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** Starts Xvfb where Linux has no display. It ends with this process. */
export default async function ensureDisplay() {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return;
  // Its screen saver would start after ten minutes, and the window would take that for a locked screen.
  const server = spawn(
    'Xvfb',
    ['-displayfd', '3', '-s', '0', '-screen', '0', '1600x1200x24', '-nolisten', 'tcp', '-noreset'],
    {
      stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
    },
  );
  const ended = once(server, 'exit').then(() => Promise.reject(new Error('Xvfb ended before it gave a display.')));
  // It writes the number and the line's end apart, and dies if the pipe is closed between the two.
  const [number] = await Promise.race([once(createInterface({ input: server.stdio[3] }), 'line'), ended]);
  process.env.DISPLAY = `:${number}`;
  server.stdio[3].destroy();
  server.unref();
  process.once('exit', () => server.kill());
}
