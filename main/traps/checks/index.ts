import { foldCase } from '../answer.ts';
import type { DraftRecord } from '../draft.ts';
import type { DecisionItem } from '../item.ts';
import { textsOf } from '../parts.ts';
import { answerRule } from './answers.ts';
import { constantRule } from './constant.ts';
import { exposureRule } from './exposure.ts';
import type { Checker, Rule } from './finding.ts';
import { pairRule } from './pairs.ts';
import { gridRule, shapeRule } from './shape.ts';
import { targetReader, targetRule } from './targets.ts';
import { taskChecks } from './tasks.ts';
import { wordRule } from './words.ts';

export type { Checker, Finding } from './finding.ts';

function decisionRules({ settings: { form } }: DraftRecord): Rule<DecisionItem>[] {
  const read = targetReader(form);
  return [targetRule(read), pairRule(read), answerRule(read), constantRule(form, read)];
}

/** Starts every check on a draft. Findings that block a seal come first. */
export function startChecks(draft: DraftRecord): Checker {
  const { settings } = draft;
  const shared = [shapeRule(), exposureRule(settings), wordRule(settings), gridRule(settings)];
  const decisions = decisionRules(draft);
  const tasks = taskChecks(draft);
  return {
    add(key, item) {
      const texts = textsOf(item.input);
      const [lead, folded] = [{ key, id: item.id }, foldCase(texts.join('\n'))];
      for (const rule of shared) rule.add({ item, lead, texts, folded });
      tasks.add(key, item);
      if (item.kind !== 'task') for (const rule of decisions) rule.add({ item, lead, texts, folded });
    },
    finish() {
      const findings = [...shared, ...decisions, tasks]
        .flatMap((rule) => rule.finish())
        .filter((each) => each !== undefined);
      return findings.sort((a, b) => Number(a.level === 'warns') - Number(b.level === 'warns'));
    },
  };
}
