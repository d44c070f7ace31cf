import { EventEmitter } from 'node:events';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import * as z from 'zod/mini';

const idleMinutes = z.number().check(z.positive(), z.maximum(1440));
const theme = z.enum(['system', 'light', 'dark']);
const paths = z.array(z.string());

/** The preferences that the page may change. */
export const settingsSchema = z.partial(z.object({ idleMinutes, theme, earlierVaults: paths }));

const schema = z.object({
  bounds: z.optional(z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() })),
  maximized: z._default(z.boolean(), false),
  recentFiles: z._default(paths, []),
  idleMinutes: z._default(idleMinutes, 15),
  theme: z._default(theme, 'system'),
  vault: z.optional(z.string()),
  earlierVaults: z._default(paths, []),
});

/** Kept in plain text, so nothing about an item belongs here. */
export type Preferences = z.infer<typeof schema>;

const file = () => join(app.getPath('userData'), 'window.json');

export const preferenceChanges = new EventEmitter<{ change: [Partial<Preferences>] }>();

let loaded: Preferences | undefined;

function load(): Preferences {
  try {
    return schema.parse(JSON.parse(readFileSync(file(), 'utf8')));
  } catch {
    return schema.parse({});
  }
}

export function preferences(): Preferences {
  loaded ??= load();
  return loaded;
}

export function savePreferences(change: Partial<Preferences>): void {
  loaded = { ...preferences(), ...change };
  preferenceChanges.emit('change', change);
  try {
    mkdirSync(dirname(file()), { recursive: true });
    writeFileSync(`${file()}.new`, JSON.stringify(loaded), { mode: 0o600 });
    renameSync(`${file()}.new`, file());
  } catch {
    // A full disk must not stop the app from opening a file or quitting.
  }
}
