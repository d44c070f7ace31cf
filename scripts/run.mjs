// Behind every npm script. It starts on whatever Node there is, with nothing installed, so it is plain JavaScript.
import { spawnSync } from 'node:child_process';
import { delimiter, dirname } from 'node:path';
import { ensureDependencies } from './setup/dependencies.mjs';
import { ensureNode } from './setup/node.mjs';
import { Stop, say } from './setup/shell.mjs';
import { tasks } from './tasks.mjs';

const [name, ...args] = process.argv.slice(2);

try {
  // npm runs `prepare` on each install, which must not fetch a Node. The bundler is content with an older one.
  const node = name === 'prepare' ? process.execPath : await ensureNode();
  if (node === process.execPath) {
    ensureDependencies();
    await tasks[name](args);
  } else {
    const env = { ...process.env, PATH: dirname(node) + delimiter + process.env.PATH };
    process.exitCode = spawnSync(node, process.argv.slice(1), { stdio: 'inherit', env }).status ?? 1;
  }
} catch (error) {
  if (!(error instanceof Stop)) throw error;
  say(error.message);
  process.exitCode = error.exitCode;
}
