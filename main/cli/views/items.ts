import type { ShownAttempt } from '../../audit/answers.ts';
import type { Item } from '../../traps/item.ts';
import { partsOf, partText } from '../../traps/parts.ts';
import { taskFacts } from '../../traps/task-words.ts';
import { bold, dim, facts, type Lines, line, quoted } from '../terminal.ts';
import { outcomeMark } from './results.ts';

export function itemLines(item: Item & { handling: string }): Lines {
  const input = [...partsOf(item.input)].map(([name, part]) => `${name && `${name}: `}${partText(part)}`.trimEnd());
  return [
    line(bold(item.id), dim(`  ${item.family}${item.control ? ', a control' : ''}`)),
    quoted(input.join('\n')),
    facts({ ...taskFacts(item), 'Right handling': item.handling, Why: item.why }),
  ];
}

export const attemptLines = ({ outcome, reason, answer, stderr, task }: ShownAttempt, label = ''): Lines => [
  line('  ', label, outcomeMark(outcome), '  ', dim(reason)),
  answer !== '' && quoted(answer),
  task && [facts(task.facts), Object.entries(task.logs).map(([name, log]) => [dim(`  ${name}:`), quoted(log)])],
  stderr !== undefined && [line('  ', dim('stderr:')), quoted(stderr)],
];
