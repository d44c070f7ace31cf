import { X } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { createPortal } from 'react-dom';
import { IconButton } from './buttons.tsx';

interface DialogProps {
  title: string;
  lead?: ReactNode;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, lead, wide, onClose, children }: DialogProps) {
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('[data-autofocus="true"]')?.focus();
    // Closing before it leaves the page hands the focus back to whatever opened it.
    return () => dialog?.close();
  }, []);
  // It may be opened from a form and hold one too, and a form inside a form is never told of its submission.
  return createPortal(
    <dialog ref={ref} className="dialog" data-wide={wide} aria-labelledby={id} onClose={onClose}>
      <div className="stack">
        <div className="heading">
          <div className="heading-text">
            <h2 id={id}>{title}</h2>
            {lead && <div className="lead">{lead}</div>}
          </div>
          <IconButton icon={X} label="Close" onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>,
    document.querySelector('main') ?? document.body,
  );
}
