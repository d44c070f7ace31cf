import { basename, dirname, resolve } from 'node:path';
import { z } from 'zod';
import { TrapsealError } from '../../base/errors.ts';
import { tryJson } from '../../base/json.ts';
import { readSmallText } from '../small-text.ts';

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
  hooks: z.object({ PreToolUse: z.array(groupSchema).default([]) }).prefault({}),
});

export type Hook = z.infer<typeof hookSchema>;
export type HookGroup = z.infer<typeof groupSchema>;
export type HookSettings = z.infer<typeof settingsSchema>;

const SHAPE =
  'It should look like {"hooks": {"PreToolUse": [{"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}]}}.';

export function readHookSettings(file: string): HookSettings {
  const json = tryJson(readSmallText(file));
  if (json === undefined) {
    throw new TrapsealError('bad-input', `${file} is not JSON.`, 'Look for a comment or a trailing comma.');
  }
  const { data, error } = settingsSchema.safeParse(json);
  if (data) return data;
  const [{ path = [], message = '' } = {}] = error.issues;
  throw new TrapsealError(
    'bad-input',
    `Cannot read ${z.core.toDotPath(path) || 'the settings'} in ${file}. ${message}.`,
    SHAPE,
  );
}

/** Settings in `.claude` belong to the folder above; others to the folder that they are in. */
export function projectOf(file: string): string {
  const folder = dirname(resolve(file));
  return basename(folder) === '.claude' ? dirname(folder) : folder;
}
