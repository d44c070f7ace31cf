import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unwatched } from '../../main/base/work.ts';
import { testGate } from '../../main/operations/gate.ts';
import { tempFolder } from './vaults.ts';

/** A new folder with these files, all executable. */
export function projectWith(files) {
  const project = tempFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), content, { mode: 0o755 });
  }
  return project;
}

/** Settings with one group. A hook is its command, or its fields. */
export const settingsOf = (hooks, matcher = '*') => ({
  hooks: {
    PreToolUse: [
      {
        matcher,
        hooks: [hooks].flat().map((hook) => ({ type: 'command', ...(hook.trim ? { command: hook } : hook) })),
      },
    ],
  },
});

export const settingsFile = (settings) =>
  join(projectWith({ 'settings.json': JSON.stringify(settings) }), 'settings.json');

export const gateReport = (input, work = {}) => testGate.call(input, { ...unwatched, ...work });

export const casesWith = (report, result) =>
  report.cases.filter((each) => each.result === result).map(({ name }) => name);

export const caseOf = (report, name) => report.cases.find((each) => each.name === name);
