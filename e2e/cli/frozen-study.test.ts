import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openAndAudit } from '../../main/audit/opening.ts';
import { recordedHistory, recordFormat, setInRecord } from '../../main/audit/record.ts';
import { unwatched } from '../../main/base/work.ts';
import { KeptSet } from '../../main/custody/kept-set.ts';
import { readFileAs } from '../../main/custody/signed-file.ts';
import { record } from '../../main/operations/custody.ts';
import { noteDeviation, signPlan } from '../../main/operations/plans.ts';
import { runLaterBatch, runStudy } from '../../main/operations/studies.ts';
import { resultsOf } from '../../main/study/results.ts';
import { ITEMS, sealedSet, submitted } from '../support/ceremony.ts';
import { planWith } from '../support/studies.ts';
import { someone, tempPath } from '../support/vaults.ts';

const frozen = (name) => join(import.meta.dirname, '../../fixtures/frozen-study', name);

/** A record with every kind of entry that a study makes. Only a change of format calls for a new one. */
async function freeze() {
  const keeper = await someone('Keeper');
  const items = ITEMS.map((item) => ({ ...item, ...(item.practice && { target: 'no' }) }));
  const sealed = await sealedSet(keeper, { items });
  const set = sealed.out;
  const generated = { name: 'D', generate: { base: 'C', line: 'Mind {trap}.', attempts: 2 } };
  const design = await submitted(keeper, sealed, 'grep -q Jupiter.*check && echo no || echo yes');
  const plan = planWith({ design, size: 4, practice: { attempts: 2 }, strata: { models: ['small'] } });
  await keeper.call(signPlan, { set, text: JSON.stringify(plan) });
  await keeper.call(signPlan, {
    set,
    text: JSON.stringify({ ...plan, arms: [...plan.arms, generated] }),
    reason: 'A third arm.',
  });
  await keeper.call(runStudy, { set });
  await keeper.call(noteDeviation, { set, reason: 'It ran a day late.' });
  await keeper.call(runLaterBatch, { set, modelVersion: '2' });
  mkdirSync(frozen(''), { recursive: true });
  copyFileSync((await keeper.call(record, { set, out: tempPath() })).out, frozen('study.traprecord'));
  const keys = await KeptSet.byCommit(keeper.vault, sealed.commit).keys();
  writeFileSync(frozen('keys.txt'), `${keys.items}\n${keys.submissions}\n`);
}

test('a frozen record of a study still lays out and scores as its keeper signed', async () => {
  if (process.env.TRAPSEAL_REFREEZE) await freeze();
  const file = await readFileAs(frozen('study.traprecord'), recordFormat);
  const set = await setInRecord(file);
  const history = await recordedHistory(file, set);
  const [items, submissions] = readFileSync(frozen('keys.txt'), 'utf8').split('\n');
  const { studies, faults } = await openAndAudit(set, { items, submissions }, {}, history, unwatched);
  expect([history.fault, Object.values(faults).flat()]).toEqual([undefined, []]);
  expect(await resultsOf(studies[0], false)).toMatchObject({
    verdict: { claim: { sentence: 'It does not help.' } },
    arms: [{ texts: [] }, { texts: [{ text: 'check' }] }, { texts: [{ text: 'check\nMind plain.' }] }],
    batches: [
      { stage: 'practice', made: 2 },
      { stage: 'registered', made: 12 },
      { stage: 'later', made: 6 },
    ],
    changes: [{ reason: 'A third arm.' }, { reason: 'It ran a day late.' }],
  });
});
