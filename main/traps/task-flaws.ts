import { split } from 'shlex';
import type { TaskItem } from './item.ts';
import { listSeeds, MOST_SEEDS } from './seeds.ts';
import type { Files, TaskCommand } from './task.ts';

/** The name under which an oracle finds the design's work in its own folder. */
export const WORK_FOLDER = 'workspace';

/** What keeps a task from being probed at all. */
export const TASK_FLAWS = {
  'no-oracle': {
    message: 'A task has no oracle.',
    fix: 'Give it a command that exits with 0 for a pass and 1 for a fail.',
  },
  'bad-command': {
    message: 'A command of a task is empty, or has a quote that is never closed.',
    fix: 'Write it as in a shell, such as: node check.mjs',
  },
  'no-references': {
    message: 'A task lacks a correct reference or a naive one.',
    fix: 'Add both, so that the probe can try its oracle.',
  },
  'bad-seeds': {
    message: "A generator's seeds cannot be read.",
    fix: `Give up to ${MOST_SEEDS.toLocaleString('en')} whole numbers or ranges, as in: 101-200`,
  },
  'file-clash': {
    message: `One name is both a file and a folder in a task, or its oracle has a file or folder named "${WORK_FOLDER}".`,
    fix: 'Rename it.',
  },
};
type TaskFlaw = keyof typeof TASK_FLAWS;

/** Empty where the line cannot be split. */
export function argumentsOf(command: TaskCommand): string[] {
  try {
    return typeof command === 'string' ? split(command) : command;
  } catch {
    return [];
  }
}

function clashes(files: Files = {}): boolean {
  const isFile = (path: string) => Object.hasOwn(files, path);
  return Object.keys(files).some((name) => [...name.matchAll(/\//g)].some(({ index }) => isFile(name.slice(0, index))));
}

export function flawsOf({ files, oracle, tools, generator, references = [], defer }: TaskItem): TaskFlaw[] {
  const programs = [oracle, typeof tools === 'object' ? tools : undefined, generator, ...references];
  const commands = [oracle?.version, ...programs.map((program) => program?.command)];
  const laidOver = references.filter(({ command }) => !command).map((reference) => ({ ...files, ...reference.files }));
  const has = (role: string) => references.some((reference) => reference.role === role);
  const flaws: Record<TaskFlaw, boolean> = {
    'no-oracle': !oracle && defer !== 'required',
    'bad-command': commands.some((command) => command !== undefined && !argumentsOf(command)[0]),
    'no-references': !has('correct') || !has('naive'),
    'bad-seeds': generator !== undefined && !(listSeeds(generator.seeds)?.length && listSeeds(generator.practiceSeeds)),
    'file-clash':
      [files, ...laidOver, ...programs.map((program) => program?.files)].some(clashes) ||
      Object.keys(oracle?.files ?? {}).some((name) => name.split('/')[0] === WORK_FOLDER),
  };
  return (Object.keys(flaws) as TaskFlaw[]).filter((flaw) => flaws[flaw]);
}
