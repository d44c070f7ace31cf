import { useSyncExternalStore } from 'react';

/** A value that lives outside any one screen, and that components can follow. */
export function createStore<T>(initial: T) {
  let value = initial;
  const listeners = new Set<() => void>();
  const get = () => value;
  const subscribe = (listener: () => void) => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  };
  return {
    get,
    set(next: T) {
      value = next;
      for (const listener of listeners) listener();
    },
    /** Renders again when the part that `select` picks has changed. */
    useValue: <Part>(select: (value: T) => Part) => useSyncExternalStore(subscribe, () => select(value)),
  };
}
