import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

type NativeButton = Omit<ComponentProps<'button'>, 'className'>;

interface ButtonProps extends NativeButton {
  /** One `primary` in view at a time: the next step. */
  variant?: 'primary' | 'quiet' | 'danger';
  icon?: LucideIcon;
  small?: boolean;
  busy?: boolean;
}

export function Button({ variant, icon: Icon, small, busy, disabled, children, ...native }: ButtonProps) {
  return (
    <button
      type="button"
      className="button"
      data-variant={variant}
      data-small={small}
      disabled={disabled || busy}
      {...native}
    >
      {busy ? <LoaderCircle className="spinning" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export const IconButton = ({ label, icon: Icon, ...native }: NativeButton & { label: string; icon: LucideIcon }) => (
  <button type="button" className="icon-button" aria-label={label} title={label} {...native}>
    <Icon />
  </button>
);

/** A button that reads as a link, for sentences and table cells. */
export const Link = (native: NativeButton) => <button type="button" className="link" {...native} />;
