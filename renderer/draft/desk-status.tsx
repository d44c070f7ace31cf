import { Check, Keyboard, Redo2, Undo2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import { amend } from '../shell/navigation.ts';
import { Button, Callout, FailureNotice, IconButton, plural, queryClient } from '../ui/index.ts';
import { ChecksButton } from './checks-button.tsx';
import { useDesk, useFindings } from './desk.ts';
import { useShortcuts } from './shortcuts.ts';
import { ShortcutsDialog } from './shortcuts-dialog.tsx';

function useUndo(redo: boolean) {
  const { act } = useDesk();
  return () => act('undoEdit', { redo }, ({ step }) => `${redo ? 'Redid' : 'Undid'} ${step}.`);
}

function Readiness() {
  const { data } = useFindings();
  // The list marks the items that the last check found at fault.
  useEffect(() => void (data && queryClient.invalidateQueries({ queryKey: ['listItems'] })), [data]);
  if (data?.items === 0) return null;
  const { blocks = 0, warns = 0 } = data ?? {};
  const open = () => amend('draft', { tab: 'checks' });
  if (blocks > 0)
    return (
      <ChecksButton
        tone="bad"
        onClick={open}
      >{`${plural(blocks, 'finding blocks', 'findings block')} a seal`}</ChecksButton>
    );
  if (warns > 0)
    return (
      <ChecksButton tone="warn" onClick={open}>
        {plural(warns, 'warning')}
      </ChecksButton>
    );
  return (
    <ChecksButton tone={data ? 'good' : 'neutral'} onClick={open}>
      {data ? 'Ready to seal' : 'Checking…'}
    </ChecksButton>
  );
}

/** Beside the draft's name: whether all is saved, undo, and what the checks say. */
export function DeskTools() {
  const { view, typed, notice, readOnly } = useDesk();
  const [showsShortcuts, showShortcuts] = useState(false);
  const [undo, redo] = [useUndo(false), useUndo(true)];
  const hasFailed = typed.useValue((all) => [...all.values()].some(({ failure }) => failure));
  const text = notice.useValue((each) => each.text);
  useShortcuts({
    '?': () => showShortcuts(true),
    ...(!readOnly && { 'mod+z': undo, 'mod+shift+z': redo, 'mod+y': redo }),
  });
  if (readOnly) return null;
  return (
    <>
      <span className="save-state muted small" role="status">
        {!hasFailed && <Check />}
        {hasFailed ? 'Not saved' : (text ?? 'Saved as you type')}
      </span>
      <IconButton icon={Undo2} label={`Undo ${view.undo ?? ''}`.trim()} disabled={!view.undo} onClick={undo} />
      <IconButton icon={Redo2} label={`Redo ${view.redo ?? ''}`.trim()} disabled={!view.redo} onClick={redo} />
      <IconButton icon={Keyboard} label="Keyboard shortcuts" onClick={() => showShortcuts(true)} />
      <Readiness />
      {showsShortcuts && <ShortcutsDialog onClose={() => showShortcuts(false)} />}
    </>
  );
}

/** What went wrong with a save. It floats, so that it is seen wherever the typing is. */
export function DeskNotices() {
  const { typed, notice, retry, discard } = useDesk();
  const undo = useUndo(false);
  const unsaved = typed.useValue((all) => [...all.values()].find(({ failure }) => failure)?.failure);
  const { failure, overwrote } = notice.useValue((each) => each);
  const button = (label: string, onClick: () => unknown) => (
    <Button small onClick={onClick}>
      {label}
    </Button>
  );
  const dismiss = button('Dismiss', () => notice.set({}));
  return (
    <div className="desk-notices stack" data-gap="small">
      {unsaved && (
        <FailureNotice
          failure={{ ...unsaved, message: `Your last change is not saved. ${unsaved.message}` }}
          actions={
            <>
              {button('Try again', retry)}
              {button('Discard it', discard)}
            </>
          }
        />
      )}
      {failure && <FailureNotice failure={failure} actions={dismiss} />}
      {overwrote && (
        <Callout
          tone="warn"
          title="You typed over a change that was made elsewhere"
          actions={
            <>
              {button('Undo', undo)}
              {dismiss}
            </>
          }
        >
          Nothing is lost: undo steps back through your typing to it.
        </Callout>
      )}
    </div>
  );
}
