import { useEffect, useEffectEvent } from 'react';

export const MOD = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';

const TEXT_FIELDS = 'textarea, input:not([type="checkbox"], [type="radio"])';

function nameOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const isLetter = /^\p{L}$/u.test(key);
  const withMod = ctrlKey || metaKey;
  return `${withMod ? 'mod+' : ''}${withMod && shiftKey && isLetter ? 'shift+' : ''}${isLetter ? key.toLowerCase() : key}`;
}

/** A field keeps the keys that mean something in it, its own undo among them. */
function belongsToField(name: string, target: Element): boolean {
  if (name === 'Escape' || /^mod\+(\d|Enter)$/.test(name)) return false;
  return target.matches(name.startsWith('mod+') ? TEXT_FIELDS : 'input, textarea, select');
}

/** Keys by name, such as `p`, `Delete` or `mod+shift+z`, for as long as the component is shown. */
export function useShortcuts(handlers: Record<string, (() => unknown) | false | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.altKey || event.isComposing || document.querySelector('dialog[open]')) return;
    const name = nameOf(event);
    const handler = handlers[name];
    if (!handler || belongsToField(name, event.target as Element)) return;
    event.preventDefault();
    // A held letter must not add an item at every repeat.
    if (!event.repeat || name.startsWith('mod+')) handler();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}
