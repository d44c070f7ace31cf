import { TrapsealError } from '../../base/errors.ts';
import { shuffle } from '../../base/shuffle.ts';
import { count } from '../../base/text.ts';
import type { Work } from '../../base/work.ts';
import type { Choices } from '../../runs/permission.ts';
import { type Pace, runSchedule } from '../../runs/schedule.ts';
import { Designs } from '../../study/designs.ts';
import type { Batch, Study } from '../../study/study.ts';
import { judge } from '../../traps/kinds.ts';
import * as doc from '../document/model.ts';
import { type Opening, withSubmission } from '../opening.ts';

export function batchToRerun({ registered }: Study): Batch {
  if (registered?.observations.made) return registered;
  throw new TrapsealError('refused', 'This study has run no sealed item, so there is nothing to run again.');
}

/** Makes a random sample of the registered attempts again, on the opener's own computer, and counts them by arm. */
export async function rerunSample(
  opening: Opening,
  study: Study,
  options: Choices & Pace & { sample: number },
  work: Work,
) {
  const { set, keys, history } = opening;
  const { observations, started } = batchToRerun(study);
  const picked = new Set(shuffle([...new Array(observations.made).keys()]).slice(0, options.sample));
  const jobs = shuffle([...observations.attempts().filter((_, at) => picked.has(at))]);
  const cells = [...new Set(jobs.map(({ cell }) => cell))];
  const wanted = new Set(cells.map(({ submission }) => submission));
  const arms = new Map(
    observations.cells.map(({ arm }) => [arm, { arm, attempts: 0, handledThen: 0, handledNow: 0, differing: 0 }]),
  );
  const designs = new Designs(study.source, { ...options, timeout: options.timeout ?? started.timeout });
  try {
    for await (const part of history?.parts(keys) ?? []) {
      if (!wanted.has(part.name.replace('submission/', ''))) continue;
      await withSubmission(part, "a study's design", async (submission) => {
        if (wanted.delete(submission.hash)) await designs.add(submission, cells, work);
      });
    }
    if (wanted.size > 0) throw new TrapsealError('not-as-committed', 'The record lacks a design of this study.');
    await runSchedule(
      {
        concurrency: options.concurrency,
        rate: options.rate,
        jobs,
        grants: designs.pacing,
        itemBytes: set.meanItemBytes,
        perform: ({ cell, position }, signal) => designs.ask(cell, set.item(cell.items[position] as number), signal),
        judge: ({ item }, evidence) => judge(item, evidence, set.manifest),
        settle({ cell, seen }, _, { outcome }) {
          const row = arms.get(cell.arm);
          if (!row) return;
          row.attempts++;
          row.handledThen += Number(seen.outcome === 'handled');
          row.handledNow += Number(outcome === 'handled');
          row.differing += Number(outcome !== seen.outcome);
        },
      },
      work,
    );
  } finally {
    await designs.close();
  }
  const rows = [...arms.values()];
  const differing = rows.reduce((all, row) => all + row.differing, 0);
  const asked = count(jobs.length, 'attempt');
  const blocks = [
    differing === 0
      ? doc.callout('good', `All ${asked} ended as the keeper recorded them.`)
      : doc.callout(
          'bad',
          `${differing} of ${asked} ended otherwise than in the record. A design that uses chance can do that.`,
        ),
    doc.table(
      ['Arm', 'Attempts', 'Handled in the record', 'Handled now', 'Ended otherwise'],
      rows.map((row) => [row.arm, row.attempts, row.handledThen, row.handledNow, row.differing]),
    ),
  ];
  return { attempts: jobs.length, differing, arms: rows, blocks };
}
