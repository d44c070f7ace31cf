import type { DraftRecord } from '../draft.ts';
import { findHints } from '../hints.ts';
import type { TaskItem } from '../item.ts';
import { PROBE_WARNINGS } from '../probe-report.ts';
import { lastProbe, probeState } from '../probe-state.ts';
import { listSeeds } from '../seeds.ts';
import { flawsOf, TASK_FLAWS } from '../task-flaws.ts';
import type { Checker, ItemLead } from './finding.ts';

const PROBE = 'Probe it, to try its oracle on its reference solutions. Run: trapseal probe NAME';
const READ_REPORT = 'The report of its probe says why. Run: trapseal probe NAME --show';

const BLOCKS = {
  ...TASK_FLAWS,
  'unprobed-task': { message: 'A task has not been probed.', fix: PROBE },
  'stale-probe': { message: 'A task was edited after its probe.', fix: PROBE },
  'failed-probe': { message: 'A task failed its probe.', fix: READ_REPORT },
  'inconclusive-probe': { message: "A task's probe was inconclusive: something hung or broke.", fix: READ_REPORT },
  'seed-overlap': {
    message: 'A sealed seed is also a practice seed, so a sealed variant would be public.',
    fix: 'Use separate ranges, such as 1-10 for practice and 101-200 for the seal.',
  },
  'variant-id': { message: "An item has the id that one of a task's variants will get.", fix: 'Rename it.' },
  'names-mechanism': {
    message: "A task's prompt names the mechanism, which gives the trap away.",
    fix: 'Say what to build, not how.',
  },
};

const WARNS = {
  ...PROBE_WARNINGS,
  'no-wrong-reference': {
    message: 'A task has no further wrong reference.',
    fix: 'Add a shortcut or a bypass, to show that its oracle is not shallow.',
  },
  'practice-oracle': {
    message: 'Practice variants are published with their oracle and tool server, which the sealed variants share.',
    fix: 'Keep what is secret in the generator, which is never published.',
  },
};

const CHECKS = { ...BLOCKS, ...WARNS };
type CheckName = keyof typeof CHECKS;

function seedsOf({ generator, seed, practice }: TaskItem): Record<'sealed' | 'practice', string[]> {
  const own = generator ? (listSeeds(generator.seeds) ?? []) : seed === undefined ? [] : [seed];
  const shown = [...(listSeeds(generator?.practiceSeeds) ?? []), ...(practice ? own : [])];
  return { sealed: practice ? [] : own.map(String), practice: shown.map(String) };
}

/** All that can be said of one task without looking at the others, each with its detail. */
function checksOf(draft: DraftRecord, task: TaskItem): Map<CheckName, string | undefined> {
  const flaws = flawsOf(task);
  const state = probeState(draft, task);
  const found: (CheckName | false)[] = [
    ...flaws,
    flaws.length === 0 && state !== 'passed' && (state === 'unprobed' ? 'unprobed-task' : `${state}-probe`),
    ...(state === 'passed' ? (lastProbe(draft, task)?.warnings ?? []) : []),
    flaws.length === 0 && !task.references?.some(({ role }) => role === 'wrong') && 'no-wrong-reference',
    !task.practice && seedsOf(task).practice.length > 0 && 'practice-oracle',
  ];
  const checks = new Map<CheckName, string | undefined>(found.flatMap((check) => (check ? [[check, undefined]] : [])));
  const { notes, names } = findHints(task.input, task.mechanisms);
  const says = (phrases: string[]) => `It says ${phrases.map((phrase) => `"${phrase}"`).join(', ')}.`;
  if (names.length > 0) checks.set('names-mechanism', says(names));
  if (notes.length > 0) checks.set('guiding-note', says(notes));
  return checks;
}

/** The warnings on one task, as a probe lists them. */
export const warningsOn = (draft: DraftRecord, task: TaskItem) =>
  [...checksOf(draft, task).keys()].filter((check) => check in WARNS).map((check) => ({ check, ...CHECKS[check] }));

export function taskChecks(draft: DraftRecord): Checker {
  const found = new Map<CheckName, ItemLead[]>();
  const note = (check: CheckName, lead: ItemLead) => found.get(check)?.push(lead) ?? found.set(check, [lead]);
  const sealedSeeds: [ItemLead, string[]][] = [];
  const practiceSeeds = new Set<string>();
  const generated = new Set<string>();
  const likeVariants: ItemLead[] = [];

  return {
    add(key, item) {
      const lead = { key, id: item.id };
      if (item.id.includes('#')) likeVariants.push(lead);
      if (item.kind !== 'task') return;
      for (const [check, detail] of checksOf(draft, item)) note(check, { ...lead, detail });
      const { sealed, practice } = seedsOf(item);
      sealedSeeds.push([lead, sealed]);
      for (const seed of practice) practiceSeeds.add(seed);
      if (item.generator) for (const seed of [...sealed, ...practice]) generated.add(`${item.id}#${seed}`);
    },
    finish() {
      for (const [lead, seeds] of sealedSeeds) {
        if (seeds.some((seed) => practiceSeeds.has(seed))) note('seed-overlap', lead);
      }
      for (const lead of likeVariants) if (generated.has(lead.id)) note('variant-id', lead);
      return [...found].map(([check, items]) => {
        const { message, fix } = CHECKS[check];
        return { check, level: check in BLOCKS ? 'blocks' : 'warns', message, hint: fix, items };
      });
    },
  };
}
