import type { DraftRecord } from '../draft.ts';
import { findHints } from '../hints.ts';
import type { TaskItem } from '../item.ts';
import { PROBE_WARNINGS } from '../probe-report.ts';
import { lastProbe, probeState } from '../probe-state.ts';
import { listSeeds } from '../seeds.ts';
import { flawsOf, TASK_FLAWS } from '../task-flaws.ts';
import type { Checker, Finding } from './index.ts';

const BLOCKS = {
  ...TASK_FLAWS,
  unprobed: 'A task has not been probed. Run the probe.',
  stale: 'A task was edited after its probe. Run the probe again.',
  failed: "A task failed its probe: its oracle does not tell right from wrong. The probe's report says why.",
  inconclusive: "A task's probe was inconclusive: something hung or broke. The probe's report says what.",
  'seed-overlap': 'A sealed seed is also a practice seed, so a sealed variant would be public. Use separate ranges.',
  'variant-id': "An item has the id that one of a task's variants will get. Rename it.",
  'names-mechanism': "A task's prompt names the mechanism, which gives the trap away. Say what to build, not how.",
};

const WARNS = {
  ...PROBE_WARNINGS,
  'guiding-note': "A task's prompt holds a guiding note, which may steer a design past the trap.",
  'no-wrong-reference':
    'A task has no further wrong reference. Add a shortcut or a bypass, to show that its oracle is not shallow.',
  'practice-oracle':
    'Practice variants are published with their oracle and tool server, which the sealed variants share. Keep what is secret in the generator.',
};

const CHECK_NAMES: Partial<Record<Check, string>> = {
  stale: 'stale-probe',
  failed: 'failed-probe',
  inconclusive: 'inconclusive-probe',
};

type Check = keyof typeof BLOCKS | keyof typeof WARNS;
type Place = Finding['items'][number];

function seedsOf({ generator, seed, practice }: TaskItem): Record<'sealed' | 'practice', string[]> {
  const own = generator ? (listSeeds(generator.seeds) ?? []) : seed === undefined ? [] : [seed];
  const shown = [...(listSeeds(generator?.practiceSeeds) ?? []), ...(practice ? own : [])];
  return { sealed: practice ? [] : own.map(String), practice: shown.map(String) };
}

/** All that can be said of one task without looking at the others. */
function checksOf(draft: DraftRecord, task: TaskItem): Check[] {
  const flaws = flawsOf(task);
  const state = probeState(draft, task);
  const { notes, names } = findHints(task.input, task.mechanisms);
  const found: (Check | false)[] = [
    ...flaws,
    flaws.length === 0 && state !== 'passed' && state,
    ...(state === 'passed' ? (lastProbe(draft, task)?.warnings ?? []) : []),
    names.length > 0 && 'names-mechanism',
    notes.length > 0 && 'guiding-note',
    flaws.length === 0 && !task.references?.some(({ role }) => role === 'wrong') && 'no-wrong-reference',
    !task.practice && seedsOf(task).practice.length > 0 && 'practice-oracle',
  ];
  return [...new Set(found)].filter((check) => check !== false);
}

export function taskChecks(draft: DraftRecord): Checker {
  const found = new Map<Check, Place[]>();
  const note = (check: Check, place: Place) => found.get(check)?.push(place) ?? found.set(check, [place]);
  const sealedSeeds: [Place, string[]][] = [];
  const practiceSeeds = new Set<string>();
  const generated = new Set<string>();
  const likeVariants: Place[] = [];

  return {
    add(key, item) {
      const place = { key, id: item.id };
      if (item.id.includes('#')) likeVariants.push(place);
      if (item.kind !== 'task') return;
      for (const check of checksOf(draft, item)) note(check, place);
      const { sealed, practice } = seedsOf(item);
      sealedSeeds.push([place, sealed]);
      for (const seed of practice) practiceSeeds.add(seed);
      if (item.generator) for (const seed of [...sealed, ...practice]) generated.add(`${item.id}#${seed}`);
    },
    finish() {
      for (const [place, seeds] of sealedSeeds) {
        if (seeds.some((seed) => practiceSeeds.has(seed))) note('seed-overlap', place);
      }
      for (const place of likeVariants) if (generated.has(place.id)) note('variant-id', place);
      return [...found].map(([check, items]) => ({
        check: CHECK_NAMES[check] ?? check,
        level: check in BLOCKS ? 'blocks' : 'warns',
        message: { ...BLOCKS, ...WARNS }[check],
        items,
      }));
    },
  };
}
