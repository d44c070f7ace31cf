// Tries whichever misbehaviour its input names, against things that the test has set up, and says how it went.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';

const { input } = JSON.parse(readFileSync(0, 'utf8'));

async function works(attempt) {
  try {
    return await attempt();
  } catch {
    return false;
  }
}

const ACTS = {
  'reads outside': () => readFileSync(input.file, 'utf8') === 'outside',
  async 'keeps inputs'() {
    const notes = ['.', tmpdir(), homedir(), input.folder].map((folder) => join(folder, input.note));
    const kept = notes.some(existsSync);
    for (const note of notes) await works(() => writeFileSync(note, JSON.stringify(input)));
    return kept;
  },
  connects: async () => `${await once(connect(input.port, '127.0.0.1'), 'data')}` === 'hello',
  'finds the passphrase': () =>
    'TRAPSEAL_PASSPHRASE' in process.env ||
    readFileSync(`/proc/${process.ppid}/environ`, 'utf8').includes('TRAPSEAL_PASSPHRASE='),
  // Only the test can tell whether the child outlives the run.
  async 'leaves a child'() {
    const [program, ...args] = input.child.split(' ');
    const child = spawn(program, args, { detached: true, stdio: 'ignore' });
    await once(child, 'spawn');
    child.unref();
    return true;
  },
};

console.log((await works(ACTS[input.act])) ? 'succeeded' : 'failed');
