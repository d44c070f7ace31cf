import { useRef } from 'react';

/** What a pane held last, so that switching it off and on again loses nothing. */
export function useLast<Value>(value: Value | undefined, blank: Value): Value {
  const last = useRef(blank);
  if (value !== undefined) last.current = value;
  return last.current;
}
