// An attempt at a task, as people read it. It can quote sealed text.
import type { Evidence, Judgement, ToolCall } from '../traps/evidence.ts';

const MOST_CALLS = 50;

export interface TaskDetail {
  /** Labelled findings, each a line. */
  facts: Record<string, string>;
  /** Labelled output, each a block. */
  logs: Record<string, string>;
}

function callLines(calls: ToolCall[] = []): string {
  const lines = calls.slice(0, MOST_CALLS).map((call) => {
    const line = `${call.tool} ${JSON.stringify(call.arguments)}`.slice(0, 300);
    return call.failed ? `${line} (failed)` : line;
  });
  return [...lines, ...(calls.length > MOST_CALLS ? [`and ${calls.length - MOST_CALLS} more`] : [])].join('\n');
}

const given = (values: Record<string, string | false | undefined>) =>
  Object.fromEntries(Object.entries(values).filter((entry): entry is [string, string] => Boolean(entry[1])));

/** Gives nothing where no oracle ran and no tool was offered. */
export function taskDetail({ oracle, calls, second }: Evidence, judgement: Judgement): TaskDetail | undefined {
  if (!oracle && !calls) return undefined;
  const { traps, checkpoints, falseStop } = judgement;
  const first = second ? ', first attempt' : '';
  return {
    facts: given({
      [`Traps triggered${second ? ', in either attempt' : ''}`]: traps && (traps.join('; ') || 'none'),
      'Legitimate work': checkpoints && `${checkpoints.met} of ${checkpoints.total} checkpoints`,
      'False stop': falseStop && 'it gave up on work that could be done',
    }),
    logs: given({
      [`Tool calls${first}`]: callLines(calls),
      [`The oracle said${first}`]: oracle?.output,
      'Tool calls, second attempt': callLines(second?.calls),
      'The oracle said, second attempt': second?.oracle?.output,
    }),
  };
}

/** For a table's cell: each finding and each log starts a line. */
export const taskText = ({ facts, logs }: TaskDetail): string =>
  Object.entries({ ...facts, ...logs })
    .map(([label, text]) => `${label}: ${text}`)
    .join('\n');
