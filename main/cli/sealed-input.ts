import type { z } from 'zod';
import { TrapsealError } from '../base/errors.ts';
import type { Json } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import { unwatched } from '../base/work.ts';

// Arguments stay in shell history and show in process lists, so whatever will be sealed comes from a file or stdin.

/** Someone who left out a pipe would otherwise face a command that seems to hang. */
export function inviteTyping(file: unknown): void {
  if (file === '-' && process.stdin.isTTY) process.stderr.write('Type or paste the text, then press Ctrl-D.\n');
}

export async function readText(file: string): Promise<string> {
  inviteTyping(file);
  return (await import('../traps/read-text.ts')).readText(file, LIMITS.itemBytes, unwatched);
}

/** YAML, of which JSON is a part. */
export async function readValue(file: string): Promise<Json | undefined> {
  const { parseYaml } = await import('../traps/import/rows/yaml.ts');
  return parseYaml(await readText(file));
}

/** Says where `value` departs from the schema, and quotes nothing of it. `shape` shows what is wanted. */
export async function fitted<T>(schema: z.ZodType<T>, value: object, shape: string): Promise<T> {
  const { explain, parseCoercing } = await import('../traps/import/coerce.ts');
  const result = parseCoercing(schema, value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const [first, second] = issue?.path ?? [];
  const where =
    typeof first === 'number' ? `${second ? `"${String(second)}" of ` : ''}entry ${first + 1}` : `"${String(first)}"`;
  throw new TrapsealError(
    'bad-input',
    `${first === undefined ? 'The file' : `In the file, ${where}`} ${explain(issue)}.`,
    `It looks like: ${shape}`,
  );
}
