import { Documents } from '../../store/documents.ts';
import { LineList } from '../../store/line-list.ts';
import type { Draft, DraftRecord } from './draft.ts';
import type { TaskItem } from './item.ts';
import { type ProbeReport, type SealedProbe, sealedProbeSchema } from './probe-report.ts';
import { lastProbe, markKey, probeState } from './probe-state.ts';
import { makeVariant, type Variation, withoutAuthoring } from './variants.ts';

const reports = ({ vault }: Draft) => new Documents<ProbeReport>(vault, 'probes');
const place = (draft: Draft, hash: string) => `${draft.id}/${hash}`;
const variationsAt = (draft: Draft, hash: string) => new LineList(draft.vault, place(draft, hash));

export function forgetProbe(draft: Draft, hash: string): void {
  reports(draft).delete(place(draft, hash));
  variationsAt(draft, hash).clear();
}

/** The variations are kept with the report, so that what is sealed is exactly what was probed. */
export function saveProbe(draft: Draft, task: TaskItem, report: ProbeReport, variations: Variation[]): void {
  const { hash, verdict, warnings } = report;
  const list = variationsAt(draft, hash);
  const batch = list.batch();
  for (const variation of variations) batch.add(JSON.stringify(variation));
  draft.edit((record) => {
    forgetProbe(draft, lastProbe(record, task)?.hash ?? hash);
    reports(draft).put(place(draft, hash), report);
    list.append(batch.finish());
    record.probes = { ...record.probes, [markKey(task)]: { hash, verdict, warnings } };
  });
}

/** The last report on a task, even if it has gone stale. */
export function loadProbe(draft: Draft, record: DraftRecord, task: TaskItem): ProbeReport | undefined {
  const mark = lastProbe(record, task);
  return mark && reports(draft).get(place(draft, mark.hash));
}

/** What takes a draft's task's place in the sealed set, and what the notes say of its probe. */
export function sealedForm(
  draft: Draft,
  record: DraftRecord,
  task: TaskItem,
): { items: TaskItem[]; probe?: SealedProbe } {
  const report = probeState(record, task) === 'passed' ? loadProbe(draft, record, task) : undefined;
  const probe = report && sealedProbeSchema.parse({ ...report, generator: task.generator });
  if (!report || !task.generator) return { items: [withoutAuthoring(task)], probe };
  const lines = [...variationsAt(draft, report.hash).entries()];
  return { items: lines.map(([, line]) => makeVariant(task, JSON.parse(line.toString()))), probe };
}
