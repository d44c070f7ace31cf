import { z } from 'zod';
import { LIMITS, tooLarge } from '../base/limits.ts';
import { breathe, type Work } from '../base/work.ts';
import { Census, type Counts } from '../traps/census.ts';
import type { Finding } from '../traps/checks/index.ts';
import { surveyOf } from '../traps/checks/live.ts';
import { stampOf } from '../traps/checks/survey-store.ts';
import { type Draft, itemFromLine, itemLine } from '../traps/draft.ts';
import { countCells } from '../traps/grid.ts';
import type { Item } from '../traps/item.ts';
import { sealedProbeSchema } from '../traps/probe-report.ts';
import { sealedForm } from '../traps/probe-store.ts';
import { cellSchema, type Settings } from '../traps/settings.ts';
import type { PublicFacts } from './manifest.ts';

/** The first sealed line: what reviewers should know of how the set was made. */
export const notesSchema = z.object({
  parts: z.array(z.string()),
  grid: z.array(cellSchema),
  forbiddenWords: z.array(z.string()),
  warnings: z.array(z.object({ check: z.string(), message: z.string(), items: z.array(z.string()) })),
  probes: z.array(sealedProbeSchema).default([]),
});
export type Notes = z.infer<typeof notesSchema>;

/** A draft, read once and parted into what becomes public and what is sealed. */
export interface DraftContents {
  facts: PublicFacts;
  findings: Finding[];
  notes: Notes;
  /** A JSON object for each sealed item. */
  lines: Buffer[];
  bytes: number;
  isCurrent(): boolean;
}

/** Where a practice item came from can point at sealed ones, so that stays behind. */
const asPractice = ({ cell, source, metadata, ...item }: Item): Item => item;

/** Declared families keep their order. The others are sorted, since the order of writing is nobody's business. */
function listFamilies({ families: declared }: Settings, { families }: Counts): PublicFacts['families'] {
  const counted = new Map(families);
  if (counted.size > LIMITS.families) throw tooLarge('The set', LIMITS.families, 'families');
  const origins = new Map(declared.map(({ name, origin }) => [name, origin]));
  const names = new Set([...origins.keys(), ...[...counted.keys()].sort()]);
  return [...names]
    .map((name) => ({ name, origin: origins.get(name), items: counted.get(name) ?? 0 }))
    .filter(({ items }) => items > 0);
}

export async function readDraft(draft: Draft, work: Work): Promise<DraftContents> {
  const { findings, stamp, ...survey } = await surveyOf(draft, work);
  const { record } = draft;
  const total = draft.lines.length;
  const practiceKeys = new Set(survey.practice);
  const census = new Census();
  const practice: Item[] = [];
  const lines: Buffer[] = [];
  let bytes = 0;
  const probes: Notes['probes'] = [];
  const keep = (line: Buffer) => {
    lines.push(line);
    bytes += line.length;
    if (bytes > LIMITS.setBytes) throw tooLarge('The set', LIMITS.setBytes, 'bytes');
  };
  const take = (item: Item, line: Buffer) => {
    if (item.practice) return void practice.push(asPractice(item));
    census.add(item);
    keep(line);
  };
  for (const [key, line] of draft.lines.entries()) {
    // What the survey has counted is sealed as it is stored, unparsed.
    const item = survey.counts && !practiceKeys.has(key) ? undefined : itemFromLine(line);
    if (!item) keep(line);
    else if (item.kind === 'task') {
      const { items, probe } = sealedForm(draft, record, item);
      for (const task of items) take(task, Buffer.from(itemLine(task)));
      if (probe) probes.push(probe);
    } else take(item, line);
    if (key % 2048 === 0) await breathe(work, { step: 'Reading', done: lines.length, total });
  }

  const { title, brief, form, threshold, confounds, parts, grid, forbiddenWords } = record.settings;
  const counts = survey.counts ?? census.counts;
  const { items, pairs, controls } = counts;
  const families = listFamilies(record.settings, counts);
  const warnings = findings.map(({ check, message, items }) => ({ check, message, items: items.map(({ id }) => id) }));
  return {
    facts: {
      title,
      brief,
      form,
      threshold,
      secondAttempt: record.settings.secondAttempt,
      oracles: census.oracles,
      practice,
      items,
      families,
      pairs,
      controls,
      confounds,
      grid: countCells(record.settings),
    },
    findings,
    notes: { parts, grid, forbiddenWords, warnings, probes },
    lines,
    bytes,
    isCurrent: () => stampOf(draft) === stamp,
  };
}
