import { basename, dirname, resolve } from 'node:path';
import { z } from 'zod';
import { TrapsealError } from '../../base/errors.ts';
import { isRecord, type Json } from '../../base/json.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Work } from '../../base/work.ts';
import { readLossyText } from '../../traps/read-text.ts';

const hookSchema = z
  .object({
    type: z.string(),
    command: z.string().min(1).optional(),
    args: z.array(z.string()).optional(),
    timeout: z.number().positive().default(600),
    onFailure: z.string().optional(),
    async: z.boolean().optional(),
    if: z.string().optional(),
  })
  .refine((hook) => hook.type !== 'command' || hook.command, { path: ['command'], error: 'A command is needed' });

const groupSchema = z.object({ matcher: z.string().optional(), hooks: z.array(hookSchema) });

const settingsSchema = z.object({
  disableAllHooks: z.boolean().optional(),
  env: z.record(z.string(), z.coerce.string()).optional(),
  hooks: z.object({ PreToolUse: z.array(groupSchema).default([]) }).prefault({}),
});

export type Hook = z.infer<typeof hookSchema>;
export type HookGroup = z.infer<typeof groupSchema>;
export type HookSettings = z.infer<typeof settingsSchema>;

const SHAPE =
  'It should look like {"hooks": {"PreToolUse": [{"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}]}}.';

/** The parser's own message is not passed on: settings can hold keys, and it would quote them. */
function parse(text: string, file: string): Json {
  try {
    return JSON.parse(text);
  } catch (error) {
    const line = /\(line (\d+) column \d+\)$/.exec(String(error))?.[1];
    throw new TrapsealError(
      'bad-input',
      text.trim() ? `${file} is not JSON${line ? `, at line ${line}` : ''}.` : `${file} is empty.`,
      'Settings are strict JSON: no comments, no trailing commas, and straight double quotes.',
    );
  }
}

/** A key that was meant to be `hooks.PreToolUse`. Reading it as that would pass a gate that never runs. */
function misplacedKey(json: Json, path: string[] = []): string | undefined {
  if (!isRecord(json) || path.length > 1) return undefined;
  return Object.entries(json)
    .map(([key, value]) =>
      /^pre[\W_]?tool[\W_]?use$/i.test(key.trim()) ? [...path, key].join('.') : misplacedKey(value, [...path, key]),
    )
    .find((found) => found && found !== 'hooks.PreToolUse');
}

export async function readHookSettings(file: string, work: Work): Promise<HookSettings> {
  const json = parse(await readLossyText(file, LIMITS.gateFileBytes, work), file);
  const { data, error } = settingsSchema.safeParse(json);
  if (!data) {
    const [{ path = [], message = '' } = {}] = error.issues;
    const where = z.core.toDotPath(path) || 'the settings';
    throw new TrapsealError('bad-input', `Cannot read ${where} in ${file}. ${message}.`, SHAPE);
  }
  const misplaced = misplacedKey(json);
  if (!misplaced) return data;
  throw new TrapsealError(
    'bad-input',
    `${file} has hooks under "${misplaced}", but only those under "hooks.PreToolUse" run.`,
    SHAPE,
  );
}

/** Settings in `.claude`, and a plugin's `hooks/hooks.json`, belong to the folder above; others to their own. */
export function projectOf(file: string): string {
  const folder = dirname(resolve(file));
  const isNested = basename(folder) === '.claude' || (basename(folder) === 'hooks' && basename(file) === 'hooks.json');
  return isNested ? dirname(folder) : folder;
}
