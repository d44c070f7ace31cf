import { Check, CircleCheck, CircleMinus, CircleX, Copy, TriangleAlert } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { IconButton } from './buttons.tsx';
import { Badge } from './notices.tsx';

const isGiven = ([, value]: [string, ReactNode]) => value !== undefined && value !== false && value !== null;

/** Labels with their values. A value that is `undefined` or `false` leaves its line out. */
export const Facts = ({ facts }: { facts: Record<string, ReactNode> }) => (
  <dl className="facts">
    {Object.entries(facts)
      .filter(isGiven)
      .map(([label, value]) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
  </dl>
);

/** A few headline numbers, each over its label. */
export const Figures = ({ figures }: { figures: Record<string, ReactNode> }) => (
  <dl className="figures">
    {Object.entries(figures)
      .filter(isGiven)
      .map(([label, value]) => (
        <div key={label} className="figure">
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
  </dl>
);

/** Users' text or a program's output, exactly as it is. */
export const TextBlock = ({ code = false, children }: { code?: boolean; children: ReactNode }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: long text scrolls, and must do so by keyboard
  <pre className="text-block" data-code={code} tabIndex={0}>
    {children}
  </pre>
);

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState(false);
  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={copied ? 'Copied' : label}
      onBlur={() => setCopied(false)}
      onClick={() => {
        window.trapseal.copy(text);
        setCopied(true);
      }}
    />
  );
}

/** The one string that people compare. `short` is for lists, where it only tells sets apart. */
export const CommitHash = ({ hash, short }: { hash: string; short?: boolean }) => (
  <span className="hash">
    <code title={hash}>
      <span>{hash.slice(0, short ? 12 : 32)}</span>
      {!short && <span>{hash.slice(32)}</span>}
    </code>
    <CopyButton text={hash} label="Copy the commit hash" />
  </span>
);

const STATES = {
  passed: { tone: 'good', icon: CircleCheck, word: 'Passed' },
  failed: { tone: 'bad', icon: CircleX, word: 'Failed' },
  warning: { tone: 'warn', icon: TriangleAlert, word: 'Take note' },
  skipped: { tone: 'neutral', icon: CircleMinus, word: 'Not checked' },
} as const;

export interface ChecklistLine {
  state: keyof typeof STATES;
  title: string;
  reason?: ReactNode;
  /** In place of the state's usual word. */
  word?: string;
}

export const Checklist = ({ label, lines }: { label: string; lines: ChecklistLine[] }) => (
  <ul className="checklist bare-list" aria-label={label}>
    {lines.map(({ state, title, reason, word }, index) => {
      const { tone, icon: Icon, word: usual } = STATES[state];
      return (
        // biome-ignore lint/suspicious/noArrayIndexKey: titles can repeat, and lines never move
        <li key={index} data-tone={tone}>
          <Icon />
          <div className="callout-text">
            <strong>{title}</strong>
            {reason && <div className="muted prose">{reason}</div>}
          </div>
          <Badge tone={tone}>{word ?? usual}</Badge>
        </li>
      );
    })}
  </ul>
);
