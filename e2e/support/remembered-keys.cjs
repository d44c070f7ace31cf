// Loaded ahead of the command line in tests, where one vault is unlocked by dozens of processes. Each key is really
// stretched once and then read back, which changes nothing but the time. The packaged app is tested without it.
const crypto = require('node:crypto');
const { existsSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { join } = require('node:path');

const { scrypt } = crypto;

crypto.scrypt = (passphrase, salt, length, cost, done) => {
  const name = crypto.hash('sha256', JSON.stringify([passphrase, salt, length, cost]));
  const file = join(process.env.TRAPSEAL_TEST_KEYS, name);
  if (existsSync(file)) return setImmediate(done, null, readFileSync(file));
  scrypt(passphrase, salt, length, cost, (error, key) => {
    if (key) {
      writeFileSync(`${file}.${process.pid}`, key);
      renameSync(`${file}.${process.pid}`, file);
    }
    done(error, key);
  });
};
syncBuiltinESMExports();
