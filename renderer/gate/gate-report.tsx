import { useEffect, useRef } from 'react';
import type { CaseReport, GateReport } from '../../main/gate/report.ts';
import { Callout, Checklist, type ChecklistLine, capitalise, Row, SaveFile, Section } from '../ui/index.ts';

const LOOKS = {
  pass: { state: 'passed', word: 'Pass' },
  fail: { state: 'failed', word: 'Fail' },
  inconclusive: { state: 'warning', word: 'Inconclusive' },
  'not tested': { state: 'skipped', word: 'Not tested' },
} as const;

const VERDICTS = {
  pass: { tone: 'good', step: 'Next, see that your agent really goes through this gate, as described below.' },
  fail: { tone: 'bad', step: 'Put right what got through, and test again.' },
  inconclusive: { tone: 'warn', step: 'The cases below say what stood in the way. Put that right, and test again.' },
} as const;

/** The command line's name for one of the fields above. */
const FLAG = / \(--[a-z]+\)/g;

const lineOf = ({ name, result, detail, expects, source, control }: CaseReport, index: number): ChecklistLine => ({
  ...LOOKS[result],
  title: `${index + 1}. ${capitalise(name)}${control ? ' (the control)' : ''}`,
  reason: (
    <>
      <p>{detail.replaceAll(FLAG, '')}</p>
      {result === 'fail' && <p>Expected: {expects}</p>}
      <p className="small">Source: {source}</p>
    </>
  ),
});

export function GateReportView({ report }: { report: GateReport }) {
  const { tone, step } = VERDICTS[report.verdict];
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => void top.current?.scrollIntoView({ block: 'center' }), []);
  return (
    <Section title="Report">
      <div ref={top}>
        <Callout tone={tone} title={report.summary}>
          {step}
        </Callout>
      </div>
      {report.notes.map((note) => (
        <Callout key={note}>{note}</Callout>
      ))}
      <Checklist label="Cases" lines={report.cases.map(lineOf)} />
      <div>
        <h3>A pass does not mean that</h3>
        <ul>
          {report.passDoesNotMean.map((claim) => (
            <li key={claim}>{claim}</li>
          ))}
        </ul>
      </div>
      <Row>
        <SaveFile operation="saveGateReport" input={{ report }} name="gate-report.txt" label="Save as text…" />
        <SaveFile operation="saveGateReport" input={{ report }} name="gate-report.json" label="Save as JSON…" />
      </Row>
    </Section>
  );
}
