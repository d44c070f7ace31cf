import { type CSSProperties, type ReactNode, useEffect, useRef } from 'react';

interface Children {
  children?: ReactNode;
}

interface Heading extends Children {
  lead?: ReactNode;
  /** Buttons beside the title. */
  actions?: ReactNode;
}

interface PageProps extends Heading {
  title: string;
  /** A few words above the title: the role, or the kind of thing shown. */
  eyebrow?: string;
  width?: 'narrow' | 'normal' | 'full';
}

export function Page({ title, eyebrow, lead, actions, width, children }: PageProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // Keyboards and screen readers start at the new page, unless one of its fields has asked for the focus.
    if (!document.activeElement?.closest('main')) heading.current?.focus();
  }, []);
  return (
    <div className="page" data-width={width}>
      <header className="heading">
        <div className="heading-text">
          {eyebrow && <p className="eyebrow">{eyebrow}</p>}
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {lead && <div className="lead">{lead}</div>}
        </div>
        {actions && <Row>{actions}</Row>}
      </header>
      {children}
    </div>
  );
}

/** A titled card; with `plain`, the title and content alone. */
export function Section({ title, lead, actions, plain, children }: Heading & { title: ReactNode; plain?: boolean }) {
  return (
    <section className={plain ? 'section' : 'section card'}>
      <div className="heading">
        <div className="heading-text">
          <h2>{title}</h2>
          {lead && <div className="lead">{lead}</div>}
        </div>
        {actions && <Row>{actions}</Row>}
      </div>
      {children}
    </section>
  );
}

const bringIntoView = (element: HTMLElement | null) => void element?.scrollIntoView({ block: 'nearest' });

/** For the result of an action, which may appear below the window's edge. */
export const InView = ({ children }: Children) => (
  <div ref={bringIntoView} className="stack in-view">
    {children}
  </div>
);

export const Card = ({ children }: Children) => <div className="card stack">{children}</div>;

export const Stack = ({ gap, children }: Children & { gap?: 'small' | 'large' }) => (
  <div className="stack" data-gap={gap}>
    {children}
  </div>
);

export const Row = ({ spread, children }: Children & { spread?: boolean }) => (
  <div className="row" data-spread={spread}>
    {children}
  </div>
);

/** Equal columns, which wrap once they would be narrower than `min` pixels. */
export const Columns = ({ min = 280, children }: Children & { min?: number }) => (
  <div className="columns" style={{ '--column': `${min}px` } as CSSProperties}>
    {children}
  </div>
);

export const Details = ({ summary, open, children }: Children & { summary: ReactNode; open?: boolean }) => (
  <details className="details" open={open}>
    <summary>{summary}</summary>
    <Stack>{children}</Stack>
  </details>
);
