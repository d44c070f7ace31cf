import { crc32, deflateRawSync, zstdCompressSync } from 'node:zlib';

const METHODS = { deflate: [8, deflateRawSync], zstd: [93, zstdCompressSync] };

function fields(...values) {
  return Buffer.concat(values.map(([value, bytes]) => Buffer.from(Uint32Array.of(value).buffer, 0, bytes)));
}

/** A zip of `[name, text]` entries. Unlike a library's, it may use Zstandard and hold a name twice. */
export function zipOf(entries, method = 'zstd') {
  const [number, compress] = METHODS[method];
  const [files, directory] = [[], []];
  let offset = 0;
  for (const [text, content] of entries) {
    const [name, packed] = [Buffer.from(text), compress(content)];
    const sizes = [crc32(content), packed.length, Buffer.byteLength(content)].map((value) => [value, 4]);
    const shared = fields([20, 2], [0, 2], [number, 2], [0, 4], ...sizes, [name.length, 2], [0, 2]);
    directory.push(fields([0x02014b50, 4], [20, 2]), shared, Buffer.alloc(10), fields([offset, 4]), name);
    files.push(Buffer.concat([fields([0x04034b50, 4]), shared, name, packed]));
    offset += files.at(-1).length;
  }
  const listed = Buffer.concat(directory);
  const amount = [entries.length, 2];
  return Buffer.concat([
    ...files,
    listed,
    fields([0x06054b50, 4], [0, 4], amount, amount, [listed.length, 4], [offset, 4], [0, 2]),
  ]);
}
