// The parts of a report that only a set with tasks has.
import type { SealedProbe } from '../traps/probe-report.ts';
import { describeTrial } from '../traps/probe-words.ts';
import { type Blocks, heading, paragraph, table } from './document/model.ts';
import { LABEL_MEANINGS, type LabelledTask } from './task-labels.ts';

const MOST_TASKS = 300;

export function labelBlocks(tasks: LabelledTask[]): Blocks {
  const meanings = Object.entries(LABEL_MEANINGS).map(([label, meaning]) => `"${label}": ${meaning}.`);
  return [
    table(
      ['Task', 'Label', 'Tried', 'Passed first', 'Second', 'Trapped', 'False stops'],
      tasks.map(({ task, label = 'not run', attempts, passedFirst, passedSecond, trapped, falseStops }) => [
        task,
        { strong: label },
        ...[attempts, passedFirst, passedSecond, trapped, falseStops],
      ]),
    ),
    paragraph(`${meanings.join(' ')} Void attempts are left out, and so are baselines once another design has run.`),
  ];
}

export function taskSection(tasks: LabelledTask[], probes: SealedProbe[]): Blocks {
  if (tasks.length === 0) return [];
  const trials = probes
    .slice(0, MOST_TASKS)
    .flatMap(({ task, toolchain, references }) =>
      references.map((trial, at) => [
        at === 0 ? task : '',
        trial.role,
        describeTrial(trial),
        { code: trial.hash.slice(0, 12) },
        at === 0 ? toolchain : '',
      ]),
    );
  return [
    heading('Tasks'),
    tasks.length > MOST_TASKS && paragraph(`The first ${MOST_TASKS} are listed. For all of them, run trapseal labels.`),
    labelBlocks(tasks.slice(0, MOST_TASKS)),
    heading('The probe, as the sealer ran it', 3),
    table(['Task', 'Reference', 'Result', 'Hash', 'Toolchain'], trials),
  ];
}
