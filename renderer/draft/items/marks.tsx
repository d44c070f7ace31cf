import { PencilLine, Trash2, X } from 'lucide-react';
import { useState } from 'react';
import type { Selection } from '../../../main/traps/editing/selection.ts';
import { count, IconButton, Link, plural } from '../../ui/index.ts';
import { useDesk } from '../desk.ts';
import { useShortcuts } from '../shortcuts.ts';
import { BulkDialog } from './bulk-dialog.tsx';

/** Some of the listed items, or all but some. Marks lapse when the list is filtered anew, so none is ever hidden. */
export function useMarks(where: Selection) {
  const scope = JSON.stringify(where);
  const none = { scope, inverted: false, keys: [] as number[] };
  const [held, set] = useState(none);
  if (held.scope !== scope) set(none);
  const { inverted, keys } = held;
  const mark = (some: number[], on: boolean) =>
    set({
      ...held,
      keys: on === inverted ? keys.filter((key) => !some.includes(key)) : [...new Set([...keys, ...some])],
    });
  const has = (key: number) => keys.includes(key) !== inverted;
  return {
    chosen: (inverted ? { ...where, except: keys } : keys.length > 0 ? { keys } : undefined) as Selection | undefined,
    among: (listed: number) => (inverted ? listed - keys.length : keys.length),
    has,
    add: (some: number[]) => mark(some, true),
    toggle: (key: number) => mark([key], !has(key)),
    all: () => set({ ...none, inverted: true }),
    clear: () => set(none),
  };
}

interface MarkedBarProps {
  marks: ReturnType<typeof useMarks>;
  listed?: number;
  onRemove(): void;
}

/** How many items are listed or, once some are marked, what can be done with them. */
export function MarkedBar({ marks, listed = 0, onRemove }: MarkedBarProps) {
  const { readOnly } = useDesk();
  const [editing, setEditing] = useState(false);

  const { chosen } = marks;
  useShortcuts({ e: chosen && (() => setEditing(true)) });
  return (
    <div className="marked-bar">
      <span className={chosen ? undefined : 'muted'} role="status">
        {chosen ? `${count(marks.among(listed))} of ${count(listed)} marked` : plural(listed, 'item')}
      </span>
      {chosen ? (
        <>
          <IconButton icon={PencilLine} label="Change the marked items" onClick={() => setEditing(true)} />
          <IconButton icon={Trash2} label="Remove the marked items" onClick={onRemove} />
          <IconButton icon={X} label="Unmark all" onClick={marks.clear} />
        </>
      ) : (
        !readOnly && listed > 0 && <Link onClick={marks.all}>Mark all</Link>
      )}
      {editing && chosen && (
        <BulkDialog where={chosen} items={marks.among(listed)} onDone={marks.clear} onClose={() => setEditing(false)} />
      )}
    </div>
  );
}
