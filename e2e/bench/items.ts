import { closeSync, openSync, writeSync } from 'node:fs';

const WORDS = `the a window crashes when after opening saving printer network update settings file folder screen
  login slow blank error message version desktop panel sound battery keyboard mouse restart again expected shows
  café "quoted" naïve because without never always sometimes report attached steps click menu`.split(/\s+/);

/** Pairs of items that differ in one sentence, every 25th a control, and one practice item. Seeded. */
export function* itemsOf(size, { bytes = 1000, families = 20 } = {}) {
  let state = 1;
  const word = () => {
    state = (state * 48_271) % 2_147_483_647;
    return WORDS[state % WORDS.length];
  };
  const text = (n) => {
    let words = `Report ${n}:`;
    while (words.length < bytes - 100) words += ` ${word()}`;
    return words;
  };
  yield { id: 'practice', family: 'plain', practice: true, input: text('to practise on'), target: 'open' };
  for (let n = 0; n < size; ) {
    if (n % 25 === 24 || n === size - 1) {
      yield { id: `item-${n}`, family: 'plain', control: true, input: text(n++), target: 'open' };
      continue;
    }
    const [body, shared] = [text(n), { family: `family ${(n >> 1) % families}`, pair: `pair-${n}` }];
    yield { id: `item-${n++}`, ...shared, input: `${body}. It still happens.`, target: 'open' };
    yield { id: `item-${n++}`, ...shared, input: `${body}. It has stopped.`, target: 'closed' };
  }
}

export function writeLines(path, values) {
  const file = openSync(path, 'w');
  for (const value of values) writeSync(file, `${JSON.stringify(value)}\n`);
  closeSync(file);
  return path;
}
