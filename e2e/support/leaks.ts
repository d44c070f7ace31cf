import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Base64 spells a text in one of three ways, by where it starts. The edges depend on its neighbours, so they go. */
const base64Spellings = (bytes) =>
  [0, 1, 2].map((shift) =>
    Buffer.from(
      Buffer.concat([Buffer.alloc(shift), bytes])
        .toString('base64')
        .slice(4, -4),
    ),
  );

function spellingsOf(text) {
  const utf8 = Buffer.from(text);
  return Object.entries({
    'UTF-8': [utf8, Buffer.from(JSON.stringify(text).slice(1, -1))],
    'UTF-16': [Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()],
    base64: base64Spellings(utf8),
    hex: [Buffer.from(utf8.toString('hex'))],
  });
}

const filesUnder = (path) =>
  statSync(path).isFile()
    ? [path]
    : readdirSync(path, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name));

function contentOf(file) {
  try {
    return readFileSync(file);
  } catch (error) {
    // A running program may remove a file between the listing and the reading.
    if (error.code === 'ENOENT') return Buffer.alloc(0);
    throw error;
  }
}

/** Every file at or under `paths` that holds one of `texts`, with how it is spelled there. */
export function findLeaks(paths, texts) {
  if (texts.length === 0 || texts.some((text) => text.length < 12))
    throw new Error('Give texts of 12 or more letters.');
  const spellings = texts.flatMap(spellingsOf);
  return paths.flatMap(filesUnder).flatMap((file) => {
    const content = contentOf(file);
    const found = spellings.filter(([, forms]) => forms.some((form) => content.includes(form)));
    return [...new Set(found.map(([as]) => as))].map((as) => ({ file, as }));
  });
}
