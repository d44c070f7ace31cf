import { CircleCheck, CircleX, FolderOpen, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Failure } from '../../main/base/errors.ts';
import { Button } from './buttons.tsx';
import { fileName } from './format.ts';
import { hintOf } from './hints.ts';
import { InView, Row } from './layout.tsx';

export type Tone = 'neutral' | 'info' | 'good' | 'warn' | 'bad' | 'wax';

interface Notice {
  children?: ReactNode;
  actions?: ReactNode;
}

const ICONS = { neutral: Info, info: Info, wax: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleX };

export function Callout(props: Notice & { tone?: Tone; title?: ReactNode; icon?: LucideIcon }) {
  const { tone = 'info', title, icon: Icon = ICONS[tone], actions, children } = props;
  return (
    <div className="callout" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon />
      <div className="callout-text">
        {title && <strong className="prose">{title}</strong>}
        {children && <div>{children}</div>}
      </div>
      {actions && <Row>{actions}</Row>}
    </div>
  );
}

/** The cause of a failure, and its fix. */
export const FailureNotice = ({ failure, actions }: { failure: Failure; actions?: ReactNode }) => (
  <Callout tone={failure.code === 'cancelled' ? 'neutral' : 'bad'} title={failure.message} actions={actions}>
    {hintOf(failure) && <p className="prose">{hintOf(failure)}</p>}
  </Callout>
);

/** Says where a file went. The children say what to do with it. */
export const SavedFile = ({ path, actions, children }: Notice & { path: string }) => (
  <InView>
    <Callout
      tone="good"
      title={<span title={path}>Saved {fileName(path)}</span>}
      actions={
        <>
          {actions}
          <Button small icon={FolderOpen} onClick={() => window.trapseal.showInFolder(path)}>
            Show in folder
          </Button>
        </>
      }
    >
      {children}
    </Callout>
  </InView>
);

export const NextStep = ({ actions, children }: Notice) => (
  <div className="next-step">
    <div className="heading-text">
      <p className="eyebrow">Next step</p>
      <div>{children}</div>
    </div>
    {actions && <Row>{actions}</Row>}
  </div>
);

export const Medallion = ({ icon: Icon, tone = 'wax' }: { icon: LucideIcon; tone?: Tone }) => (
  <span className="medallion" data-tone={tone}>
    <Icon />
  </span>
);

/** Stands where a list would be, and teaches what will fill it. */
export const EmptyState = ({ icon, title, actions, children }: Notice & { icon: LucideIcon; title: string }) => (
  <div className="empty">
    <Medallion icon={icon} />
    <p className="empty-title">{title}</p>
    <div className="muted">{children}</div>
    {actions && <Row>{actions}</Row>}
  </div>
);

export const Badge = (props: { tone?: Tone; icon?: LucideIcon; children: ReactNode }) => (
  <span className="badge" data-tone={props.tone ?? 'neutral'}>
    {props.icon && <props.icon />}
    {props.children}
  </span>
);

export const Waiting = ({ children = 'Loading…' }: { children?: ReactNode }) => (
  <p className="waiting" role="status">
    <LoaderCircle className="spinning" />
    {children}
  </p>
);
