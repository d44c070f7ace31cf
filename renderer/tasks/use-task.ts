import { useRef, useState } from 'react';
import type { Failure } from '../../main/base/errors.ts';
import type { TaskItem } from '../../main/traps/item.ts';
import { call, refetchAll, useOperation } from '../ui/index.ts';

const PAUSE_MS = 400;

type Field = Exclude<keyof TaskItem, 'kind' | 'target' | 'wrong'>;
export type SetField = <F extends Field>(field: F, value: TaskItem[F]) => void;

export interface TaskProps {
  draft: string;
  task: TaskItem;
  set: SetField;
}

/** A task that is saved as it is typed. What the vault has refused stays on the screen, beside the reason. */
export function useTask(draft: string, key: number) {
  const query = useOperation('readTask', { draft, key });
  const [typed, setTyped] = useState<Partial<TaskItem>>({});
  const [failures, setFailures] = useState<Partial<Record<Field, Failure>>>({});
  const keystrokes = useRef(0);

  const set: SetField = async (field, value) => {
    const mine = ++keystrokes.current;
    setTyped((held) => ({ ...held, [field]: value }));
    const saved = await call('editDraft', { draft, edits: [{ key, field, value }] });
    setFailures((held) => ({ ...held, [field]: saved.ok ? undefined : saved.failure }));
    if (!saved.ok) return;
    setTimeout(async () => {
      if (keystrokes.current === mine) await refetchAll();
      if (keystrokes.current !== mine) return;
      // From here on the vault's copy is shown again, so that an undo or another writer's change can be seen.
      setTyped((held) =>
        Object.fromEntries(Object.entries(held).filter(([each]) => each !== field && each in refused)),
      );
    }, PAUSE_MS);
  };
  const refused = Object.fromEntries(Object.entries(failures).filter(([, failure]) => failure));
  return { query, typed, set, failure: Object.values(failures).find(Boolean) };
}
