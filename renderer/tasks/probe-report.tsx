import { Check, CircleDashed, CircleHelp, History, X } from 'lucide-react';
import type { Trial } from '../../main/traps/probe-report.ts';
import type { ProbeState } from '../../main/traps/probe-state.ts';
import {
  Badge,
  Callout,
  Checklist,
  type ChecklistLine,
  capitalise,
  type Output,
  plural,
  Stack,
  TextBlock,
} from '../ui/index.ts';

const STATES = {
  passed: { tone: 'good', icon: Check, words: 'Probed' },
  failed: { tone: 'bad', icon: X, words: 'Failed' },
  inconclusive: { tone: 'warn', icon: CircleHelp, words: 'Inconclusive' },
  stale: { tone: 'warn', icon: History, words: 'Stale' },
  unprobed: { tone: 'neutral', icon: CircleDashed, words: 'Not probed' },
} as const;

export function ProbeBadge({ state }: { state: ProbeState }) {
  const { words, ...look } = STATES[state];
  return <Badge {...look}>{words}</Badge>;
}

function lineOf({ role, name, verdict, example, ...counts }: Trial, variants: number): ChecklistLine {
  const [right, against] = role === 'correct' ? (['passed', 'failed'] as const) : (['failed', 'passed'] as const);
  const result = ({ passed: right, failed: against, inconclusive: 'inconclusive' } as const)[verdict];
  const where = variants > 1 ? ` on ${counts[result]} of ${variants}` : '';
  const why = verdict !== 'passed' && `${example.seed === undefined ? '' : `Seed ${example.seed}: `}${example.reason}`;
  return {
    state: verdict === 'inconclusive' ? 'warning' : verdict,
    title: `${capitalise(role)}${name && `: ${name}`}`,
    word: `${capitalise(result)}${where}${{ passed: ', as it must', failed: `, but should have ${right}`, inconclusive: '' }[verdict]}`,
    reason: (why || example.output) && (
      <>
        {why}
        {example.output && <TextBlock code>{example.output}</TextBlock>}
      </>
    ),
  };
}

/** A task's last probe. */
export function ProbeReportView({ state, report, warnings }: Output<'readTask'>) {
  if (!report) {
    return (
      <p className="lead">
        A task cannot be sealed until its oracle has really been run: every correct reference must pass, and every other
        must fail. One that hangs or breaks the oracle has not failed.
      </p>
    );
  }
  const { problems, references, variants, toolchain } = report;
  return (
    <Stack>
      {state === 'stale' && (
        <Callout tone="warn" title="The task was edited after this probe">
          Probe it again before you seal.
        </Callout>
      )}
      {state === 'passed' && <Callout tone="good" title="The oracle tells right from wrong" />}
      {problems.map(({ verdict, message, fix, output }) => (
        <Callout key={message} tone={verdict === 'failed' ? 'bad' : 'warn'} title={message}>
          {fix}
          {output && <TextBlock code>{output}</TextBlock>}
        </Callout>
      ))}
      {references.length > 0 && (
        <Checklist label="References" lines={references.map((trial) => lineOf(trial, variants))} />
      )}
      {warnings.map(({ message, fix }) => (
        <Callout key={message} tone="warn" title={message}>
          {fix}
        </Callout>
      ))}
      {toolchain && (
        <p className="muted small">
          {variants > 1 && `${plural(variants, 'variant')}. `}Toolchain: {toolchain}.
        </p>
      )}
    </Stack>
  );
}
