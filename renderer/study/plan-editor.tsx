import { CircleCheck } from 'lucide-react';
import type { Finding } from '../../main/study/plan/text.ts';
import { Badge, Link, Row } from '../ui/index.ts';
import './study.css';

const TONES = { blocks: 'bad', warns: 'warn' } as const;
const EDITOR = 'plan-text';

function goToLine(line: number): void {
  const area = document.getElementById(EDITOR) as HTMLTextAreaElement;
  const start = area.value.split('\n', line - 1).reduce((offset, text) => offset + text.length + 1, 0);
  area.focus({ preventScroll: true });
  area.setSelectionRange(start, start);
  document.querySelectorAll('.plan-line')[line - 1]?.scrollIntoView({ block: 'center' });
}

/** A plan's text, with numbered lines and a mark on each that has a finding. */
export function PlanEditor(props: { text: string; findings: Finding[]; onChange(text: string): void }) {
  const tones = new Map(props.findings.toReversed().map(({ line, level }) => [line, TONES[level]]));
  return (
    <div className="plan-editor">
      <div aria-hidden="true">
        {props.text.split('\n').map((line, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a line is known by its number
          <div key={at} className="plan-line" data-tone={tones.get(at + 1)}>
            <span>{line}</span>
          </div>
        ))}
      </div>
      <textarea
        id={EDITOR}
        aria-label="The plan, in YAML"
        spellCheck={false}
        value={props.text}
        onChange={({ target }) => props.onChange(target.value)}
      />
    </div>
  );
}

export const Findings = ({ findings }: { findings: Finding[] }) =>
  findings.length === 0 ? (
    <Row>
      <Badge tone="good" icon={CircleCheck}>
        Ready to sign
      </Badge>
    </Row>
  ) : (
    <ul className="plan-findings bare-list" aria-label="Findings">
      {findings.map(({ level, line, message }) => (
        <li key={`${line} ${message}`}>
          <Row>
            <Badge tone={TONES[level]}>{level === 'blocks' ? 'Blocks' : 'Warns'}</Badge>
            <Link onClick={() => goToLine(line)}>Line {line}</Link>
          </Row>
          {message}
        </li>
      ))}
    </ul>
  );
